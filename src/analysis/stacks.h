/* The real stacks of both sides as one tree, for flame graphs and folded files. */
#pragma once

#include "analysis/deltas.h"

/* One stack of rows, on either side or both. */
typedef struct
{
  /* Comes before its children. DG_NO_ID for a root. */
  DgId parent;
  DgId row;
  DgCost costs[DG_N_METRICS][DG_N_SIDES];
} DgStackNode;

static inline DgStackNode *
dg_stacks_get (const GArray *stacks, DgId id)
{
  return &g_array_index (stacks, DgStackNode, id);
}

/* Both sides' stacks as one tree of DgStackNode. Needs dg_comparison_has_stacks(). */
GArray *dg_stacks_merge (const DgDeltas *deltas);
/* Sets the inclusive costs from the self costs. */
void dg_stacks_add_up (GArray *stacks);
/* Moves the self costs below @depth frames into the frame at that depth. Returns whether any were.
 */
gboolean dg_stacks_cut (GArray *stacks, guint32 depth);
