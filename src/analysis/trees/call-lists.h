/* All callers and all callees of a function. Each counts once, however many paths lead to it. */
#pragma once

#include "analysis/trees/call-shares.h"

typedef struct
{
  /* What it has in common with the focus's inclusive cost. */
  DgPortion cost;
  /* Of a callee: its self cost under the focus. */
  DgPortion self;
} DgRelative;

/* These give an array of DgRelative, of which those with the same row add up. */
GArray *dg_call_list_from_stacks (const DgDeltas *deltas, const GArray *stacks, DgId focus,
                                  gboolean goes_up);
GArray *dg_call_list_from_shares (const DgDeltas *deltas, const DgCallShares *shares, DgId focus,
                                  gboolean goes_up);
