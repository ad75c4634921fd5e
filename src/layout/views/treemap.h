/* The treemap: objects, then files or classes, then functions, on self costs. */
#pragma once

#include "layout/views/scene.h"

DgChangeTree *dg_treemap_tree_new (const DgDeltas *deltas, const DgViewOptions *options);
/* Adds the tiles of the scene's root that its camera can see. */
void dg_treemap_lay_out (DgScene *scene);
