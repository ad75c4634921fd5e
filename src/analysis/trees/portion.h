/* What a call tree is put together from. */
#pragma once

#include "analysis/stacks.h"

/* Some of the cost of a function. */
typedef struct
{
  DgId row;
  /* The stack that it is on or, without stacks, the call that led to it. May be DG_NO_ID. */
  DgId source;
  DgCost costs[DG_N_SIDES];
  gboolean is_estimate[DG_N_SIDES];
} DgPortion;

static inline void
dg_portion_add (DgPortion *sum, const DgPortion *part)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      sum->costs[side] = dg_cost_add (sum->costs[side], part->costs[side]);
      sum->is_estimate[side] |= part->is_estimate[side];
    }
}

static inline DgPortion
dg_portion_of_row (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  DgPortion part = { .row = row, .source = DG_NO_ID };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      part.costs[side] = dg_deltas_get_cost (deltas, row, metric, side);
      part.is_estimate[side] = metric == DG_INCLUSIVE && deltas->sides[side].approximate[row];
    }
  return part;
}

static inline DgPortion
dg_portion_of_stack (const GArray *stacks, DgId id, DgMetric metric)
{
  const DgStackNode *stack = dg_stacks_get (stacks, id);
  return (
      DgPortion){ .row = stack->row,
                  .source = id,
                  .costs = { stack->costs[metric][DG_BEFORE], stack->costs[metric][DG_AFTER] } };
}

static inline gboolean
dg_portion_is_estimate (const DgPortion *part)
{
  return part->is_estimate[DG_BEFORE] || part->is_estimate[DG_AFTER];
}

static inline gboolean
dg_portion_is_empty (const DgPortion *part)
{
  return part->costs[DG_BEFORE] == 0 && part->costs[DG_AFTER] == 0;
}

/* Whether it is known to be all of its function's inclusive cost. */
static inline gboolean
dg_portion_is_whole (const DgPortion *part, const DgDeltas *deltas, DgSide side)
{
  return !part->is_estimate[side] && !deltas->sides[side].approximate[part->row] &&
         part->costs[side] == dg_deltas_get_cost (deltas, part->row, DG_INCLUSIVE, side);
}
