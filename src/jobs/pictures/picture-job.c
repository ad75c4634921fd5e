#include "jobs/pictures/picture-job.h"

#include "jobs/job.h"
#include "jobs/pictures/view-job.h"
#include "layout/views/navigation.h"
#include "render/views/poster.h"
#include "state/output-file.h"

static DgScene *
resize_shown (const DgPicture *picture, DgSize size)
{
  DgViewport viewport = picture->viewport;
  viewport.camera.offset.x *= size.width / viewport.size.width;
  if (picture->options.kind == DG_VIEW_TREEMAP)
    viewport.camera.offset.y *= size.height / viewport.size.height;
  viewport.size = size;

  g_autoptr (DgScene) trial = dg_scene_new (picture->shown, viewport);
  viewport.camera = dg_view_confine_camera (picture->shown, viewport, trial->height);
  return dg_scene_new (picture->shown, viewport);
}

static DgScene *
make_scene (const DgPicture *picture, GCancellable *cancellable, GError **error)
{
  const DgRect stage =
      dg_poster_get_stage (picture->diff, (DgSize){ picture->image.width, picture->image.height });
  const DgSize size = { stage.width, stage.height };
  if (picture->shown != NULL && picture->shown->tree != NULL)
    return resize_shown (picture, size);

  g_autoptr (DgView) view = dg_view_job_run (picture->diff, &picture->options, size,
                                             picture->look.font_family, cancellable, error);
  if (view == NULL)
    return NULL;
  DgViewport viewport = { size, dg_view_get_fitted_camera (view, size), DG_ROOT_NODE };
  if (view->tree != NULL && picture->options.kind == DG_VIEW_TREEMAP)
    {
      const DgId node = dg_change_tree_find_row (view->tree, picture->options.focus);
      if (node != DG_NO_ID)
        viewport.root = dg_change_tree_get (view->tree, node)->parent;
    }
  return dg_scene_new (view, viewport);
}

typedef struct
{
  const DgScene *scene;
  const DgLook *look;
} Poster;

static void
paint (cairo_t *cr, double width, double height, gconstpointer data)
{
  const Poster *poster = data;
  dg_paint_poster (cr, poster->scene, poster->look, (DgSize){ width, height });
}

gboolean
dg_picture_write (const DgPicture *picture, const char *path, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (DgScene) scene = make_scene (picture, cancellable, error);
  if (scene == NULL)
    return FALSE;

  g_autoptr (DgOutputFile) file =
      dg_output_file_open_for_comparison (path, picture->diff->comparison, error);
  return file != NULL &&
         dg_image_write (&picture->image, paint, &(Poster){ scene, &picture->look },
                         dg_output_file_get_stream (file), error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         dg_output_file_commit (file, error);
}

cairo_surface_t *
dg_picture_paint (const DgPicture *picture, GCancellable *cancellable, GError **error)
{
  g_autoptr (DgScene) scene = make_scene (picture, cancellable, error);
  return scene == NULL
             ? NULL
             : dg_image_paint (&picture->image, paint, &(Poster){ scene, &picture->look }, error);
}

typedef struct
{
  /* Owns what it points to. */
  DgPicture picture;
  char *path;
} Input;

static void
free_input (gpointer data)
{
  Input *input = data;
  dg_diff_unref ((DgDiff *) input->picture.diff);
  if (input->picture.shown != NULL)
    dg_view_unref ((DgView *) input->picture.shown);
  dg_look_clear (&input->picture.look);
  g_free (input->path);
  g_free (input);
}

static gpointer
run (gpointer data, GCancellable *cancellable, GError **error)
{
  const Input *input = data;
  if (input->path == NULL)
    return dg_picture_paint (&input->picture, cancellable, error);
  dg_picture_write (&input->picture, input->path, cancellable, error);
  return NULL;
}

void
dg_picture_job_start (const DgPicture *picture, const char *path, GCancellable *cancellable,
                      GAsyncReadyCallback callback, gpointer user_data)
{
  Input *input = g_new (Input, 1);
  *input = (Input){ *picture, g_strdup (path) };
  input->picture.diff = dg_diff_ref (picture->diff);
  input->picture.shown = picture->shown != NULL ? dg_view_ref (picture->shown) : NULL;
  input->picture.look = dg_look_copy (&picture->look);
  dg_job_start (run, input, free_input, (GDestroyNotify) cairo_surface_destroy, cancellable,
                callback, user_data);
}
