/* The two sides of a comparison. Arrays of two are indexed by them. */
#pragma once

typedef enum
{
  DG_BEFORE,
  DG_AFTER,
} DgSide;

#define DG_N_SIDES 2

static inline DgSide
dg_side_other (DgSide side)
{
  return side == DG_BEFORE ? DG_AFTER : DG_BEFORE;
}

/* "before" or "after", as JSON, actions and file names have it. */
const char *dg_side_get_id (DgSide side);
/* Translated. */
const char *dg_side_get_title (DgSide side);
