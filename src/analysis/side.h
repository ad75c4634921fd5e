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
