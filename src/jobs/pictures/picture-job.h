/* From a diff to a view, from a view to the pixels of a window, and to a picture that stands alone.
 * Each step blocks, or runs in a worker: then finish it with dg_job_finish(). */
#pragma once

#include <gio/gio.h>

#include "render/style/image.h"
#include "render/views/scene-painter.h"

#define DG_MIN_PICTURE_WIDTH 400
#define DG_MIN_PICTURE_HEIGHT 240

/* A tree, or a graph by way of dot, to suit @room. @font_family may be NULL. */
DgView *dg_view_job_run (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                         const char *font_family, GCancellable *cancellable, GError **error);
void dg_view_job_start (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                        const char *font_family, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);

typedef struct
{
  DgScene *scene;
  /* ARGB32. */
  cairo_surface_t *pixels;
  /* For screen readers. */
  char *description;
} DgPaintedScene;

/* The image has @scale pixels for each of the viewport's. */
DgPaintedScene *dg_frame_job_run (const DgView *view, DgViewport viewport, const DgLook *look,
                                  double scale, GError **error);
void dg_frame_job_start (const DgView *view, DgViewport viewport, const DgLook *look, double scale,
                         GCancellable *cancellable, GAsyncReadyCallback callback,
                         gpointer user_data);
void dg_painted_scene_free (DgPaintedScene *painted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPaintedScene, dg_painted_scene_free)

/* Borrows all that it points to. */
typedef struct
{
  const DgDiff *diff;
  DgViewOptions options;
  DgLook look;
  DgImageSpec image;
  /* The tree that a window shows and its zoom, or NULL. A call graph is laid out anew to suit the
   * picture, and is always whole. */
  const DgView *shown;
  DgViewport viewport;
} DgPicture;

/* @path is as dg_output_file_open() takes it. */
gboolean dg_picture_write (const DgPicture *picture, const char *path, GCancellable *cancellable,
                           GError **error);
cairo_surface_t *dg_picture_paint (const DgPicture *picture, GCancellable *cancellable,
                                   GError **error);

/* Gives a cairo_surface_t without a @path, and else NULL. */
void dg_picture_job_start (const DgPicture *picture, const char *path, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
