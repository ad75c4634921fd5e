/* Lays out and paints what a window shows of a view, so that the UI thread only puts pixels on the
 * screen. */
#pragma once

#include <gio/gio.h>

#include "render/views/scene-painter.h"

typedef struct
{
  DgScene *scene;
  /* ARGB32. */
  cairo_surface_t *pixels;
  /* For screen readers. */
  char *description;
} DgPaintedScene;

/* Blocks. The image has @scale pixels for each of the viewport's. */
DgPaintedScene *dg_frame_job_run (const DgView *view, DgViewport viewport, const DgLook *look,
                                  double scale, GError **error);
void dg_painted_scene_free (DgPaintedScene *painted);

/* The same in a worker: finish it with dg_job_finish(). */
void dg_frame_job_start (const DgView *view, DgViewport viewport, const DgLook *look, double scale,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPaintedScene, dg_painted_scene_free)
