/* A picture that stands alone: a scene under its title and both totals, with its legend. */
#pragma once

#include "render/views/scene-painter.h"

/* Where the scene goes on a poster of @size. */
DgRect dg_poster_get_stage (const DgDiff *diff, DgSize size);
/* @scene has to be of the stage's size. */
void dg_paint_poster (cairo_t *cr, const DgScene *scene, const DgLook *look, DgSize size);
