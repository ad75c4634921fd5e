/* Finds where a row's cost can lie inside its own: nested activations, and cycles of calls. */
#pragma once

#include "analysis/comparison-side.h"

/* Sets is_inner, cycle_of_row, n_cycles, may_nest and is_reentered of a side whose calls are known.
 */
void dg_recursion_find (DgComparisonSide *result, DgSide side, guint32 n_rows, const DgCall *calls,
                        const DgIdGroups *calls_from);
