/* Numbers everything that has a delta, so that one loop can test it all: the total, each row's
 * self cost, each row's inclusive cost, then each call. */
#pragma once

#include "analysis/deltas.h"

#define DG_TOTAL_QUANTITY ((gsize) 0)

/* DG_NO_ID stands for the total. */
static inline gsize
dg_row_quantity (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  return row == DG_NO_ID ? DG_TOTAL_QUANTITY
                         : 1 + (gsize) metric * deltas->comparison->n_rows + row;
}

static inline gsize
dg_call_quantity (const DgDeltas *deltas, DgId call)
{
  return 1 + (gsize) DG_N_METRICS * deltas->comparison->n_rows + call;
}

static inline gsize
dg_count_quantities (const DgDeltas *deltas)
{
  return dg_call_quantity (deltas, deltas->comparison->n_calls);
}

static inline DgCost
dg_quantity_get_cost (const DgDeltas *deltas, gsize quantity, DgSide side)
{
  const DgSideCosts *costs = &deltas->sides[side];
  if (quantity == DG_TOTAL_QUANTITY)
    return costs->total;
  if (quantity < dg_row_quantity (deltas, 0, DG_INCLUSIVE))
    return costs->costs[DG_SELF][quantity - dg_row_quantity (deltas, 0, DG_SELF)];
  if (quantity < dg_call_quantity (deltas, 0))
    return costs->costs[DG_INCLUSIVE][quantity - dg_row_quantity (deltas, 0, DG_INCLUSIVE)];
  return costs->call_costs[quantity - dg_call_quantity (deltas, 0)];
}

static inline DgCost
dg_quantity_get_delta (const DgDeltas *deltas, gsize quantity)
{
  return dg_cost_delta (dg_quantity_get_cost (deltas, quantity, DG_BEFORE),
                        dg_quantity_get_cost (deltas, quantity, DG_AFTER));
}

/* Raises *@margin to @at_least. Deltas are integers, so the fraction can go. */
static inline void
dg_margin_widen (DgCost *margin, double at_least)
{
  *margin = MAX (*margin, at_least < (double) DG_COST_MAX ? (DgCost) at_least : DG_COST_MAX);
}
