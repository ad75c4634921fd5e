/* The tiles of a treemap, whatever its size. */
#pragma once

#include "layout/views/change-tree.h"
#include "layout/views/view-options.h"

DgChangeTree *dg_treemap_tree_new (const DgDeltas *deltas, const DgViewOptions *options);
