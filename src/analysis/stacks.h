/* Exact costs from real stacks. */
#pragma once

#include "analysis/deltas.h"

/* Spreads @weights, one per frame of that side, over the rows and calls on each frame's stack.
 * A row or call counts once per stack. The outputs must be zeroed; those of calls may be NULL. */
void dg_stacks_accumulate (const DgComparison *comparison, DgSide side, const DgCost *weights,
                           DgCost *inclusive, DgCost *call_costs, DgCost *entry_costs);

/* One stack of rows, on either side or both. */
typedef struct
{
  /* Comes before its children. DG_NO_ID for a root. */
  DgId parent;
  DgId row;
  DgCost costs[DG_N_METRICS][DG_N_SIDES];
} DgStackNode;

/* Both sides' stacks as one tree of DgStackNode. Needs dg_comparison_has_stacks(). */
GArray *dg_stacks_merge (const DgDeltas *deltas);
/* Moves the self costs below @depth frames into the frame at that depth. Returns whether any were.
 */
gboolean dg_stacks_cut (GArray *stacks, guint32 depth);
