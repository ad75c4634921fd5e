/* Adds up one side's self, inclusive and call costs in one event. docs/numbers.md has the rules. */
#pragma once

#include "analysis/comparison.h"

typedef enum
{
  DG_SELF,
  DG_INCLUSIVE,
} DgMetric;

#define DG_N_METRICS 2

/* Costs are 0 where a row or call is absent. */
typedef struct
{
  const DgSharedEvent *event;
  /* What the file's costs were multiplied by. Always 1 for Before. */
  double factor;
  /* The sum of the self costs. */
  DgCost total;
  /* Per row. */
  DgCost *costs[DG_N_METRICS];
  /* Per row: the inclusive cost is an upper bound, because the row is on a cycle. */
  guint8 *approximate;
  /* Per call: the cost under it, with recursion counted once. */
  DgCost *call_costs;
  /* Per call: the part of that spent while the callee was not already running. Over a row's
   * callers it adds up to the row's inclusive cost, unless the row is a root or approximate. */
  DgCost *entry_costs;
} DgSideCosts;

void dg_side_costs_init (DgSideCosts *costs, const DgComparison *comparison, DgSide side,
                         const DgSharedEvent *event);
/* Self costs are rounded so that they add up to the scaled total. */
void dg_side_costs_scale (DgSideCosts *costs, const DgComparison *comparison, double factor);
void dg_side_costs_clear (DgSideCosts *costs);
