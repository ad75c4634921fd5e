#include "jobs/pictures/picture-job.h"

#include "jobs/job.h"
#include "layout/views/graph-candidates.h"
#include "layout/views/graph-dot.h"
#include "layout/views/navigation.h"
#include "render/views/graph-labels.h"
#include "render/views/poster.h"
#include "render/views/view-text.h"
#include "state/output-file.h"

DgView *
dg_view_job_run (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                 const char *font_family, GCancellable *cancellable, GError **error)
{
  if (options->kind != DG_VIEW_GRAPH || dg_view_check_calls (diff) != DG_BLANK_NOT)
    return dg_view_new (diff, options, NULL);

  g_autoptr (GPtrArray) candidates = dg_graph_candidates_new (diff, options, room);
  dg_graphs_measure (candidates, diff->deltas, options->style, font_family);
  if (!dg_dot_lay_out (candidates, cancellable, error))
    return NULL;
  return dg_view_new (diff, options, dg_graph_candidates_steal_best (candidates, room));
}

typedef struct
{
  const DgScene *scene;
  const DgLook *look;
} Subject;

static void
paint_frame (cairo_t *cr, double width G_GNUC_UNUSED, double height G_GNUC_UNUSED,
             gconstpointer data)
{
  const Subject *subject = data;
  dg_paint_scene (cr, subject->scene, subject->look);
}

DgPaintedScene *
dg_frame_job_run (const DgView *view, DgViewport viewport, const DgLook *look, double scale,
                  GError **error)
{
  g_autoptr (DgPaintedScene) painted = g_new0 (DgPaintedScene, 1);
  const DgImageSpec spec = { DG_FORMAT_PNG, viewport.size.width, viewport.size.height, scale };
  painted->scene = dg_scene_new (view, viewport);
  painted->description = dg_scene_dup_description (painted->scene);
  painted->pixels = dg_image_paint (&spec, paint_frame, &(Subject){ painted->scene, look }, error);
  return painted->pixels != NULL ? g_steal_pointer (&painted) : NULL;
}

void
dg_painted_scene_free (DgPaintedScene *painted)
{
  g_clear_pointer (&painted->scene, dg_scene_free);
  g_clear_pointer (&painted->pixels, cairo_surface_destroy);
  g_free (painted->description);
  g_free (painted);
}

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

static void
paint_poster (cairo_t *cr, double width, double height, gconstpointer data)
{
  const Subject *poster = data;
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
         dg_image_write (&picture->image, paint_poster, &(Subject){ scene, &picture->look },
                         dg_output_file_get_stream (file), error) &&
         !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         dg_output_file_commit (file, error);
}

cairo_surface_t *
dg_picture_paint (const DgPicture *picture, GCancellable *cancellable, GError **error)
{
  g_autoptr (DgScene) scene = make_scene (picture, cancellable, error);
  return scene == NULL ? NULL
                       : dg_image_paint (&picture->image, paint_poster,
                                         &(Subject){ scene, &picture->look }, error);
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
  g_free ((char *) input->picture.look.font_family);
  g_free ((char *) input->picture.look.search);
  g_free (input->path);
  g_free (input);
}

static Input *
input_new (const DgPicture *picture, const char *path)
{
  Input *input = g_new (Input, 1);
  *input = (Input){ *picture, g_strdup (path) };
  input->picture.diff = dg_diff_ref (picture->diff);
  input->picture.shown = picture->shown != NULL ? dg_view_ref (picture->shown) : NULL;
  input->picture.look.font_family = g_strdup (picture->look.font_family);
  input->picture.look.search = g_strdup (picture->look.search);
  return input;
}

static gpointer
run_view (gpointer data, GCancellable *cancellable, GError **error)
{
  const DgPicture *picture = &((const Input *) data)->picture;
  return dg_view_job_run (picture->diff, &picture->options, picture->viewport.size,
                          picture->look.font_family, cancellable, error);
}

void
dg_view_job_start (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                   const char *font_family, GCancellable *cancellable, GAsyncReadyCallback callback,
                   gpointer user_data)
{
  const DgPicture picture = {
    .diff = diff, .options = *options, .look.font_family = font_family, .viewport.size = room
  };
  dg_job_start (run_view, input_new (&picture, NULL), free_input, (GDestroyNotify) dg_view_unref,
                cancellable, callback, user_data);
}

static gpointer
run_frame (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const DgPicture *picture = &((const Input *) data)->picture;
  return dg_frame_job_run (picture->shown, picture->viewport, &picture->look, picture->image.scale,
                           error);
}

void
dg_frame_job_start (const DgView *view, DgViewport viewport, const DgLook *look, double scale,
                    GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  const DgPicture picture = {
    .diff = view->diff, .look = *look, .image.scale = scale, .shown = view, .viewport = viewport
  };
  dg_job_start (run_frame, input_new (&picture, NULL), free_input,
                (GDestroyNotify) dg_painted_scene_free, cancellable, callback, user_data);
}

static gpointer
run_picture (gpointer data, GCancellable *cancellable, GError **error)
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
  dg_job_start (run_picture, input_new (picture, path), free_input,
                (GDestroyNotify) cairo_surface_destroy, cancellable, callback, user_data);
}
