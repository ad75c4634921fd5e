/* Finds where a row's cost can lie inside its own: nested activations, and cycles of calls. */
#pragma once

#include "analysis/comparison.h"

/* Sets is_inner, cycle_of_row, n_cycles, may_nest and is_reentered of a side whose calls are known.
 */
void dg_recursion_find (DgComparison *comparison, DgSide side);
