/* The two sources of margins. docs/numbers.md has their methods. */
#pragma once

#include "analysis/deltas.h"

/* From repeated runs. Widens @margins, one per quantity. @ranges gets a new array, one per
 * quantity, for each side that has repeated runs. */
void dg_run_spread_measure (const DgDeltas *deltas, DgCost *margins, DgRange *ranges[DG_N_SIDES]);

/* From sample counts. Widens @margins, one per quantity, and counts each side's samples of the
 * event. A side that counts exactly has none. */
void dg_sampling_error_measure (const DgDeltas *deltas, DgCost *margins,
                                gint64 n_samples[DG_N_SIDES]);
