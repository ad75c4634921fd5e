/* One line that says what a view's colours and marks mean. */
#pragma once

#include "render/views/scene-painter.h"

/* Draws it from the left of @line, and leaves out the last items where it is too narrow. */
void dg_paint_legend (cairo_t *cr, const DgScene *scene, const DgLook *look, DgRect line);
