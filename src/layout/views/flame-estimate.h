/* Guesses stacks from calls. Each function's self cost is shared among its callers as they entered
 * it, so it is counted once and the estimate adds up to the total. Recursion folds into the
 * outermost activation. */
#pragma once

#include "analysis/stacks.h"

/* A tree of DgStackNode: all stacks, or those from @focus down. Stacks that are too thin to see
 * even when zoomed count as self cost of their caller. */
GArray *dg_flame_estimate (const DgDeltas *deltas, DgId focus);
