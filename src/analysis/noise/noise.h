/* How large a delta can be by chance, from repeated runs or from sample counts. */
#pragma once

#include "analysis/deltas.h"

static inline guint32
dg_deltas_count_runs (const DgDeltas *deltas, DgSide side)
{
  return MAX (dg_comparison_get_profile (deltas->comparison, side)->n_runs, 1);
}

/* These two are of either side. */
gboolean dg_deltas_are_repeated (const DgDeltas *deltas);
/* Its costs vary from run to run, by an amount that is not known. */
gboolean dg_deltas_are_timed_once (const DgDeltas *deltas);
gboolean dg_deltas_are_sampled (const DgDeltas *deltas);

/* NULL when nothing is known about the noise. Reads the costs of @deltas and keeps no reference.
 * For one profile alone, the margins are those against another like it. */
DgNoise *dg_noise_new (const DgDeltas *deltas);

/* A delta no larger than its margin is noise. From here on, the row DG_NO_ID is the total. Margins
 * are 0 without a DgNoise. */
DgCost dg_deltas_get_margin (const DgDeltas *deltas, DgId row, DgMetric metric);
DgCost dg_deltas_get_call_margin (const DgDeltas *deltas, DgId call);
DgCost dg_deltas_get_total_margin (const DgDeltas *deltas);

/* Whether the delta is to be greyed out and kept out of findings and gates. FALSE without a
 * DgNoise. */
gboolean dg_deltas_is_noise (const DgDeltas *deltas, DgId row, DgMetric metric);
gboolean dg_deltas_call_is_noise (const DgDeltas *deltas, DgId call);
gboolean dg_deltas_total_is_noise (const DgDeltas *deltas);

/* The smallest and largest cost among a side's repeated runs; of the total, for DG_NO_ID.
 * FALSE for a single run. */
gboolean dg_deltas_get_spread (const DgDeltas *deltas, DgId row, DgMetric metric, DgSide side,
                               DgCost *least, DgCost *most);
