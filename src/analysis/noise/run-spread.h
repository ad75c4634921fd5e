/* Margins from repeated runs. docs/numbers.md has the method. */
#pragma once

#include "analysis/deltas.h"

/* Widens @margins, one per quantity. @ranges gets a new array, one per quantity, for each side
 * that has repeated runs. */
void dg_run_spread_measure (const DgDeltas *deltas, DgCost *margins, DgRange *ranges[DG_N_SIDES]);
