/* The flame graph: callers above their callees, as wide as their inclusive cost on one side. */
#pragma once

#include "layout/views/shapes.h"

/* How high the frames from @root down are, in a viewport of @size. */
double dg_flame_get_height (const DgChangeTree *tree, DgId root, DgSize size);
/* Adds the frames from the scene's root down that its camera can see. */
void dg_flame_lay_out (DgScene *scene);
