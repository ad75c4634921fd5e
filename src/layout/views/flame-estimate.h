/* Guesses stacks from calls. Each function's self cost is shared among its callers as they entered
 * it, so it is counted once and the estimate adds up to the total. Recursion folds into the
 * outermost activation. */
#pragma once

#include "layout/views/change-tree.h"

/* Adds nodes with their costs under the root of @tree: all stacks, or those from @focus down.
 * Stacks that are too thin to see even when zoomed stay inside their caller's cost. */
void dg_flame_estimate (DgChangeTree *tree, const DgDeltas *deltas, DgId focus);
