/* The treemap: objects, then files or classes, then functions, on self costs. */
#pragma once

#include "layout/views/shapes.h"

/* Adds the tiles of the scene's root that its camera can see. */
void dg_treemap_lay_out (DgScene *scene);
