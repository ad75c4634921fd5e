/* The costs of a comparison in one event, normalised: what every table, picture and report shows.
 * Immutable and reference-counted. docs/numbers.md defines each number. */
#pragma once

#include "analysis/side-costs.h"

typedef enum
{
  DG_STATUS_UNCHANGED,
  DG_STATUS_CHANGED,
  DG_STATUS_ADDED,
  DG_STATUS_REMOVED,
  DG_STATUS_INLINED,
} DgStatus;

typedef struct
{
  DgCost least;
  DgCost most;
} DgRange;

/* Read it through noise/noise.h. */
typedef struct
{
  /* Per quantity: see noise/quantities.h. A side of one run has no ranges. */
  DgCost *margins;
  DgRange *ranges[DG_N_SIDES];
  gint64 n_samples[DG_N_SIDES];
} DgNoise;

typedef struct DgDeltas
{
  DgComparison *comparison;
  DgMeasure measure;
  DgSideCosts sides[DG_N_SIDES];
  /* The sides have different events, so only shares of the total compare. */
  gboolean compares_shares;
  /* NULL for single runs of a tool that counts exactly. */
  DgNoise *noise;
  /* Per event: what dg_deltas_get_other() has made so far. */
  struct DgDeltas **others;
} DgDeltas;

/* measuring.h makes them. */
DgDeltas *dg_deltas_ref (const DgDeltas *deltas);
void dg_deltas_unref (DgDeltas *deltas);

/* The event whose unit all costs are in. */
static inline const DgSharedEvent *
dg_deltas_get_event (const DgDeltas *deltas)
{
  return deltas->sides[DG_BEFORE].event;
}

static inline DgCost
dg_deltas_get_cost (const DgDeltas *deltas, DgId row, DgMetric metric, DgSide side)
{
  return deltas->sides[side].costs[metric][row];
}

static inline DgCost
dg_deltas_get_delta (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  return dg_cost_delta (dg_deltas_get_cost (deltas, row, metric, DG_BEFORE),
                        dg_deltas_get_cost (deltas, row, metric, DG_AFTER));
}

static inline DgCost
dg_deltas_get_call_delta (const DgDeltas *deltas, DgId call)
{
  return dg_cost_delta (deltas->sides[DG_BEFORE].call_costs[call],
                        deltas->sides[DG_AFTER].call_costs[call]);
}

static inline DgCost
dg_deltas_get_total_delta (const DgDeltas *deltas)
{
  return dg_cost_delta (deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total);
}

/* Row @item of one of that side's cost tables (symbols, lines, ...), in this event and scale. */
DgCost dg_deltas_read_cost (const DgDeltas *deltas, DgSide side, const DgCost *table, DgId item);
/* Inclusive cost per call, never normalised. FALSE where the count is unknown or zero. */
gboolean dg_deltas_get_cost_per_call (const DgDeltas *deltas, DgId row, DgSide side, double *cost);
DgStatus dg_deltas_get_status (const DgDeltas *deltas, DgId row);
/* These are as JSON and CSV have them. */
const char *dg_metric_get_id (DgMetric metric);
const char *dg_status_get_id (DgStatus status);
/* Whether the inclusive cost of @row is only a bound on either side. */
static inline gboolean
dg_deltas_is_approximate (const DgDeltas *deltas, DgId row)
{
  return deltas->sides[DG_BEFORE].approximate[row] || deltas->sides[DG_AFTER].approximate[row];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgDeltas, dg_deltas_unref)
