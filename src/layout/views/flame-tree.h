/* The frames of a flame graph, whatever its size. */
#pragma once

#include "layout/views/change-tree.h"
#include "layout/views/view-options.h"

/* Exact where the comparison has stacks, and estimated from the calls otherwise. */
DgChangeTree *dg_flame_tree_new (const DgDeltas *deltas, const DgViewOptions *options);
