/* Exact costs from real stacks. */
#pragma once

#include "analysis/comparison.h"

/* Spreads @weights, one per frame of that side, over the rows and calls on each frame's stack.
 * A row or call counts once per stack. The outputs must be zeroed; those of calls may be NULL. */
void dg_stacks_accumulate (const DgComparison *comparison, DgSide side, const DgCost *weights,
                           DgCost *inclusive, DgCost *call_costs, DgCost *entry_costs);

/* Per frame: the call that leads to it; DG_NO_ID for a root, or a jump between clones. */
DgId *dg_stacks_find_calls (const DgComparisonSide *side);
