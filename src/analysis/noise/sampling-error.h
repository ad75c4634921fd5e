/* Margins from sample counts. docs/numbers.md has the method. */
#pragma once

#include "analysis/deltas.h"

/* Widens @margins, one per quantity, and counts each side's samples of the event. A side that
 * counts exactly has none. */
void dg_sampling_error_measure (const DgDeltas *deltas, DgCost *margins,
                                gint64 n_samples[DG_N_SIDES]);
