/* Times the three views, on the two files given or on a simulated pair.
 *
 * "Appear" runs from the request to the first painted frame, dot included. "Hover" is the hit test
 * and the tooltip's text. "Pan" and "zoom" lay out and paint a whole frame, as the window's worker
 * does. Times are processor time, which other work on the machine changes least. */
#include <stdlib.h>
#include <sys/resource.h>

#include "jobs/pictures/picture-job.h"
#include "layout/views/navigation.h"
#include "render/views/shape-text.h"
#include "render/views/view-text.h"
#include "support.h"

#define N_OPENINGS 5
#define N_FRAMES 40

static const DgLook look = { 0 };

static gint64
to_microseconds (struct timeval time)
{
  return time.tv_sec * G_USEC_PER_SEC + time.tv_usec;
}

static gint64
read_clock (void)
{
  struct rusage own, children;
  getrusage (RUSAGE_SELF, &own);
  getrusage (RUSAGE_CHILDREN, &children);
  return to_microseconds (own.ru_utime) + to_microseconds (own.ru_stime) +
         to_microseconds (children.ru_utime) + to_microseconds (children.ru_stime);
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
report (const char *what, gint64 *times, gsize n)
{
  qsort (times, n, sizeof *times, compare_times);
  const gint64 median = times[n / 2];
  g_print ("  %s %6.2f (%6.2f)", what, (double) median / 1000, (double) times[n - 1] / 1000);
}

static DgPaintedScene *
time_opening (const DgDiff *diff, DgViewKind kind, DgSize size)
{
  const DgViewOptions options = dg_view_options_default (kind);
  DgPaintedScene *painted = NULL;
  gint64 times[N_OPENINGS];
  for (int i = 0; i < N_OPENINGS; i++)
    {
      g_autoptr (GError) error = NULL;
      g_clear_pointer (&painted, dg_painted_scene_free);
      const gint64 start = read_clock ();
      g_autoptr (DgView) view = dg_view_job_run (diff, &options, size, NULL, NULL, &error);
      g_assert_no_error (error);
      painted = dg_frame_job_run (
          view, (DgViewport){ size, dg_view_get_home_camera (view, size), DG_ROOT_NODE }, &look, 1,
          NULL);
      times[i] = read_clock () - start;
    }
  report ("appear", times, N_OPENINGS);
  return painted;
}

static void
time_hover (const DgScene *scene)
{
  const DgSize size = scene->viewport.size;
  gint64 times[N_FRAMES];
  for (int i = 0; i < N_FRAMES; i++)
    {
      const gint64 start = read_clock ();
      const DgId index =
          dg_scene_hit (scene, (DgPoint){ size.width * i / N_FRAMES, size.height * i / N_FRAMES });
      if (index != DG_NO_ID)
        g_free (dg_shape_dup_details (scene, dg_scene_get_shape (scene, index)));
      times[i] = read_clock () - start;
    }
  report ("hover", times, N_FRAMES);
}

static void
time_frames (const char *what, const DgScene *scene, double first_zoom, double zoom, double pan)
{
  DgViewport viewport = scene->viewport;
  const DgPoint middle = dg_rect_get_centre (dg_rect_from_size (viewport.size));
  gint64 times[N_FRAMES];
  for (int i = 0; i < N_FRAMES; i++)
    {
      const gint64 start = read_clock ();
      viewport.camera =
          dg_view_zoom_camera (scene->view, viewport, i == 0 ? first_zoom : zoom, middle);
      viewport.camera.offset.x += pan;
      viewport.camera = dg_view_confine_camera (scene->view, viewport, scene->height);
      dg_painted_scene_free (dg_frame_job_run (scene->view, viewport, &look, 1, NULL));
      times[i] = read_clock () - start;
    }
  report (what, times, N_FRAMES);
}

static DgDiff *
load (int argc, char **argv)
{
  if (argc == 3)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DgRequest) request = dg_request_new (argv[1], argv[2]);
      DgDiff *diff = dg_diff_job_run (request, NULL, NULL, NULL, &error);
      g_assert_no_error (error);
      return diff;
    }
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree char *before = dg_test_random_profile (rand, 20000);
  g_autofree char *after = dg_test_random_profile (rand, 20000);
  return dg_test_diff_texts (before, after, NULL);
}

int
main (int argc, char **argv)
{
  static const DgSize sizes[] = { { 760, 240 }, { 1280, 600 } };
  dg_test_init (&argc, &argv);
  g_autoptr (DgDiff) diff = load (argc, argv);
  g_print ("%u functions; median (worst) in ms\n", diff->comparison->n_rows);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    for (DgViewKind kind = 0; kind < DG_N_VIEWS; kind++)
      {
        g_print ("%-11s %4.0fx%.0f", dg_view_kind_get_name (kind), sizes[i].width, sizes[i].height);
        g_autoptr (DgPaintedScene) painted = time_opening (diff, kind, sizes[i]);
        time_hover (painted->scene);
        time_frames ("pan", painted->scene, 2, 1, 8);
        time_frames ("zoom", painted->scene, 1, 1.06, 0);
        g_print ("\n");
      }
  return 0;
}
