/* Makes a picture that stands alone, as a file or as pixels. */
#pragma once

#include <gio/gio.h>

#include "render/style/image.h"
#include "render/views/scene-painter.h"

#define DG_MIN_PICTURE_WIDTH 400
#define DG_MIN_PICTURE_HEIGHT 240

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

/* These block. @path is as dg_output_file_open() takes it. */
gboolean dg_picture_write (const DgPicture *picture, const char *path, GCancellable *cancellable,
                           GError **error);
cairo_surface_t *dg_picture_paint (const DgPicture *picture, GCancellable *cancellable,
                                   GError **error);

/* Either in a worker. dg_job_finish() gives a cairo_surface_t without a @path, and else NULL. */
void dg_picture_job_start (const DgPicture *picture, const char *path, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
