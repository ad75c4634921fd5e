/* The costs behind one shape of a picture. */
#pragma once

#include "analysis/noise/noise.h"

typedef struct
{
  DgCost costs[DG_N_SIDES];
  /* The delta less what is within the noise. It decides the colour. */
  DgCost signal;
} DgChange;

static inline DgChange
dg_change_new (DgCost before, DgCost after, gboolean is_noise)
{
  return (DgChange){ { before, after }, is_noise ? 0 : dg_cost_delta (before, after) };
}

static inline DgChange
dg_change_of_row (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  return dg_change_new (dg_deltas_get_cost (deltas, row, metric, DG_BEFORE),
                        dg_deltas_get_cost (deltas, row, metric, DG_AFTER),
                        dg_deltas_is_noise (deltas, row, metric));
}

static inline DgChange
dg_change_of_call (const DgDeltas *deltas, DgId call)
{
  return dg_change_new (deltas->sides[DG_BEFORE].call_costs[call],
                        deltas->sides[DG_AFTER].call_costs[call],
                        dg_deltas_call_is_noise (deltas, call));
}

static inline DgChange
dg_change_of_total (const DgDeltas *deltas)
{
  return dg_change_new (deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total,
                        dg_deltas_total_is_noise (deltas));
}

static inline DgCost
dg_change_get_delta (DgChange change)
{
  return dg_cost_delta (change.costs[DG_BEFORE], change.costs[DG_AFTER]);
}

static inline gboolean
dg_change_is_noise (DgChange change)
{
  return change.signal == 0 && dg_change_get_delta (change) != 0;
}

/* The larger of the two costs, without its sign. */
static inline double
dg_change_get_extent (DgChange change)
{
  return (double) MAX (ABS (change.costs[DG_BEFORE]), ABS (change.costs[DG_AFTER]));
}

static inline void
dg_change_add (DgChange *sum, DgChange change)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    sum->costs[side] = dg_cost_add (sum->costs[side], change.costs[side]);
  sum->signal = dg_cost_add (sum->signal, change.signal);
}
