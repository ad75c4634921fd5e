/* The source lines that the amount of a finding lies on. */
#pragma once

#include "analysis/findings/finding.h"

/* The self cost of one line on one side, or its calls to one function. */
typedef struct
{
  DgSide side;
  /* As that side's profile has it. */
  const char *file;
  guint32 line;
  /* DG_NO_ID for self cost. */
  DgId callee;
  DgCost cost;
  /* How much of a change here is part of the finding, from 0 to 1. */
  double weight;
} DgSpot;

/* A GArray of DgSpot for each DgFinding of @causes, from one pass over the profiles. They are of
 * its functions, and of those that only one side has inlined there. */
GPtrArray *dg_spots_find (const GPtrArray *causes, const DgDeltas *deltas);

/* What @spot adds to the change of its finding. */
static inline double
dg_spot_get_change (const DgSpot *spot)
{
  return (spot->side == DG_AFTER ? 1 : -1) * spot->weight * (double) spot->cost;
}
