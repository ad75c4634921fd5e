#include "jobs/pictures/frame-job.h"

#include "jobs/job.h"
#include "render/style/image.h"
#include "render/views/view-text.h"

typedef struct
{
  const DgScene *scene;
  const DgLook *look;
} Subject;

static void
paint (cairo_t *cr, double width G_GNUC_UNUSED, double height G_GNUC_UNUSED, gconstpointer data)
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
  painted->pixels = dg_image_paint (&spec, paint, &(Subject){ painted->scene, look }, error);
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

typedef struct
{
  DgView *view;
  DgViewport viewport;
  DgLook look;
  double scale;
} Input;

static void
free_input (gpointer data)
{
  Input *input = data;
  dg_view_unref (input->view);
  dg_look_clear (&input->look);
  g_free (input);
}

static gpointer
run (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const Input *input = data;
  return dg_frame_job_run (input->view, input->viewport, &input->look, input->scale, error);
}

void
dg_frame_job_start (const DgView *view, DgViewport viewport, const DgLook *look, double scale,
                    GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  Input *input = g_new (Input, 1);
  *input = (Input){ dg_view_ref (view), viewport, dg_look_copy (look), scale };
  dg_job_start (run, input, free_input, (GDestroyNotify) dg_painted_scene_free, cancellable,
                callback, user_data);
}
