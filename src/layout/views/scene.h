/* Lays out a view in one viewport, and says what a point or a key finds there. */
#pragma once

#include "layout/views/shapes.h"

DgScene *dg_scene_new (const DgView *view, DgViewport viewport);
void dg_scene_free (DgScene *scene);

/* These return the index of a shape, or DG_NO_ID. */
DgId dg_scene_hit (const DgScene *scene, DgPoint point);
/* The largest shape of @row. */
DgId dg_scene_find_row (const DgScene *scene, DgId row);
/* What stands for the same thing as @shape, which is from another scene of the view. */
DgId dg_scene_find_shape (const DgScene *scene, const DgShape *shape);
/* The nearest box from @from along @direction, a unit vector on an axis. From DG_NO_ID, it is the
 * most important box. */
DgId dg_scene_step (const DgScene *scene, DgId from, DgPoint direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgScene, dg_scene_free)
