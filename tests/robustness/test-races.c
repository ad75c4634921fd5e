/* Many jobs at once, on shared data, cancelled at any moment. CI also runs this under
 * ThreadSanitizer. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "jobs/export/export-job.h"
#include "jobs/job.h"
#include "jobs/pictures/picture-job.h"
#include "jobs/source/annotate-job.h"
#include "layout/views/navigation.h"
#include "readers/read-profile.h"
#include "state/output-file.h"
#include "support.h"

#define N_TABS 4
#define N_ROUNDS 6
#define N_LINES 60000
/* Enough for the analysis and the export to use a second thread. */
#define N_FUNCTIONS 21000
#define ROOM ((DgSize){ 400, 300 })

/* Stands for a tab of the window. */
typedef struct
{
  DgRequest *request;
  GCancellable *cancellable;
  char *export_path;
  char *picture_path;
  guint n_running;
  guint n_finished;
  /* It closes once this many of its jobs have finished. */
  guint lifetime;
} Tab;

/* Large enough for the reader to use threads. Ir adds up to @cost * N_LINES, and Dr to twice that.
 */
static char *
make_text (int cost)
{
  GString *text = g_string_new ("creator: callgrind-3.19.0\nevents: Ir Dr\nfn=main\n");
  for (int i = 0; i < N_LINES; i++)
    {
      if (i % 2000 == 0)
        g_string_append_printf (text, "cfn=f%d\ncalls=1 1\n1 %d\nfn=f%d\n", i, (N_LINES - i) * cost,
                                i);
      g_string_append_printf (text, "%d %d %d\n", i % 50, cost, 2 * cost);
    }
  g_string_append_printf (text, "totals: %d %d\n", cost * N_LINES, 2 * cost * N_LINES);
  return g_string_free (text, FALSE);
}

static gpointer
finish (Tab *tab, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  gpointer value = dg_job_finish (result, &error);
  if (g_cancellable_is_cancelled (tab->cancellable))
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  else
    g_assert_no_error (error);
  tab->n_running--;
  if (++tab->n_finished == tab->lifetime)
    g_cancellable_cancel (tab->cancellable);
  return value;
}

typedef struct
{
  DgRequest *request;
  DgComparison *comparison;
} DiffWork;

static gpointer
run_diff (gpointer data, GCancellable *cancellable, GError **error)
{
  const DiffWork *work = data;
  return dg_diff_job_run (work->request, &(DgReuse){ .comparison = work->comparison }, NULL,
                          cancellable, error);
}

static void
free_diff_work (gpointer data)
{
  g_autofree DiffWork *work = data;
  dg_request_free (work->request);
  dg_comparison_unref (work->comparison);
}

/* @comparison may be NULL. */
static void
start_diff (Tab *tab, const DgRequest *request, const DgComparison *comparison,
            GAsyncReadyCallback callback)
{
  const DiffWork work = { dg_request_copy (request),
                          comparison != NULL ? dg_comparison_ref (comparison) : NULL };
  dg_job_start (run_diff, g_memdup2 (&work, sizeof work), free_diff_work,
                (GDestroyNotify) dg_diff_unref, tab->cancellable, callback, tab);
}

static void
on_exported (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer tab)
{
  g_strfreev (finish (tab, result));
}

static void
on_picture (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer tab)
{
  g_free (finish (tab, result));
}

static void
on_annotated (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer tab)
{
  g_autoptr (DgAnnotateResult) annotated = finish (tab, result);
  g_assert_true (annotated == NULL || annotated->annotation->files->len == 1);
}

static void
on_painted (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer tab)
{
  g_autoptr (DgPaintedScene) painted = finish (tab, result);
  g_assert_true (painted == NULL || painted->scene->shapes->len > 0);
}

static void
on_view (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  Tab *tab = data;
  g_autoptr (DgView) view = finish (tab, result);
  if (view == NULL)
    return;
  const DgViewport viewport = { ROOM, dg_view_get_home_camera (view, ROOM), DG_ROOT_NODE };
  tab->n_running++;
  dg_frame_job_start (view, viewport, &(DgLook){ 0 }, 1, tab->cancellable, on_painted, tab);
}

static void
on_other_event (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer tab)
{
  DgDiff *diff = finish (tab, result);
  if (diff != NULL)
    g_assert_cmpint (diff->deltas->sides[DG_AFTER].total, ==, (DgCost) 6 * N_LINES);
  dg_job_release (diff, (GDestroyNotify) dg_diff_unref);
}

static void
on_diff (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  Tab *tab = data;
  g_autoptr (DgDiff) diff = finish (tab, result);
  if (diff == NULL)
    return;
  g_assert_cmpint (diff->deltas->sides[DG_AFTER].total, ==, (DgCost) 3 * N_LINES);
  tab->n_running += DG_N_VIEWS + 4;
  for (DgViewKind kind = 0; kind < DG_N_VIEWS; kind++)
    {
      const DgViewOptions options = dg_view_options_default (kind);
      dg_view_job_start (diff, &options, ROOM, NULL, tab->cancellable, on_view, tab);
    }
  g_autoptr (DgRequest) other = dg_request_copy (tab->request);
  other->measure.event = g_strdup ("Dr");
  start_diff (tab, other, diff->comparison, on_other_event);
  dg_export_job_start (diff, DG_FORMAT_CALLGRIND, tab->export_path, tab->cancellable, on_exported,
                       tab);
  const DgPicture picture = { .diff = diff,
                              .options = dg_view_options_default (DG_VIEW_FLAME),
                              .image = { DG_FORMAT_SVG, 400, 300, 1 } };
  dg_picture_job_start (&picture, tab->picture_path, tab->cancellable, on_picture, tab);
  dg_annotate_job_start (
      &(DgAnnotateRequest){ .deltas = diff->deltas, .row = 1, .file = DG_EVERY_FILE },
      tab->cancellable, on_annotated, tab);
}

static void
open_tab (Tab *tab, const DgRequest *request, guint number)
{
  *tab = (Tab){
    .request = dg_request_copy (request),
    .cancellable = g_cancellable_new (),
    .export_path = g_strdup_printf ("%s/export-%u", dg_test_get_folder (), number),
    .picture_path = g_strdup_printf ("%s/picture-%u", dg_test_get_folder (), number),
    .n_running = 1,
    .lifetime = number % 13,
  };
  start_diff (tab, request, NULL, on_diff);
}

/* An export that exists is whole, however its tab ended. */
static void
close_tab (Tab *tab)
{
  while (tab->n_running > 0)
    g_main_context_iteration (NULL, TRUE);
  if (!g_cancellable_is_cancelled (tab->cancellable) ||
      g_file_test (tab->export_path, G_FILE_TEST_EXISTS))
    {
      g_autoptr (DgRequest) request = dg_request_new (tab->export_path, NULL);
      g_autoptr (DgDiff) reopened = dg_diff_job_run (request, NULL, NULL, NULL, NULL);
      g_assert_cmpint (reopened->deltas->sides[DG_AFTER].total, ==, (DgCost) 3 * N_LINES);
    }
  dg_request_free (tab->request);
  g_object_unref (tab->cancellable);
  g_free (tab->export_path);
  g_free (tab->picture_path);
}

static void
test_tabs (void)
{
  g_autofree char *old = make_text (2);
  g_autofree char *new = make_text (3);
  g_autofree char *before = dg_test_write_file ("before", old, -1);
  g_autofree char *after = dg_test_write_file ("after", new, -1);
  g_autoptr (DgRequest) request = dg_request_new (before, after);
  for (guint round = 0; round < N_ROUNDS; round++)
    {
      Tab tabs[N_TABS];
      for (guint i = 0; i < N_TABS; i++)
        open_tab (&tabs[i], request, round + N_ROUNDS * i);
      /* One closes while it loads. */
      g_usleep ((gulong) g_test_rand_int_range (0, 3000));
      g_cancellable_cancel (tabs[round % N_TABS].cancellable);
      for (guint i = 0; i < N_TABS; i++)
        close_tab (&tabs[i]);
    }
}

/* Some of the functions have other names on each side, and some exist on one only. */
static char *
write_wide_side (const char *name, int cost)
{
  g_autoptr (GString) text = g_string_new ("creator: callgrind-3.19.0\nevents: Ir\n");
  for (int i = 0; i < N_FUNCTIONS; i++)
    {
      g_autofree char *function = g_strdup_printf ("%s_%d_task", i % 100 == 0 ? name : "same", i);
      g_string_append_printf (text, "fn=main\ncfn=%s\ncalls=1 1\n1 %d\nfn=%s\n1 %d\n", function,
                              cost, function, cost);
    }
  g_string_append_printf (text, "totals: %d\n", cost * N_FUNCTIONS);
  return dg_test_write_file (name, text->str, -1);
}

static void
test_both_sides_at_once (void)
{
  g_autofree char *before = write_wide_side ("old", 2);
  g_autofree char *after = write_wide_side ("new", 3);
  g_autofree char *path = g_build_filename (dg_test_get_folder (), "export", NULL);
  g_autoptr (DgRequest) request = dg_request_new (before, after);
  g_autoptr (DgDiff) diff = dg_diff_job_run (request, NULL, NULL, NULL, NULL);
  g_auto (DgWarnings) notes = { 0 };
  g_assert_true (dg_export_job_run (diff, DG_FORMAT_CALLGRIND, &DG_DEFAULT_REPORT_OPTIONS, path,
                                    &notes, NULL, NULL));
  g_autoptr (DgRequest) again = dg_request_new (path, NULL);
  g_autoptr (DgDiff) reopened = dg_diff_job_run (again, NULL, NULL, NULL, NULL);
  const DgId main_row = dg_test_find_row (reopened, "main");
  g_assert_cmpint (dg_deltas_get_delta (reopened->deltas, main_row, DG_INCLUSIVE), ==, N_FUNCTIONS);
}

/* Enough stacks for several batches of the thread that finds their frames. */
static void
test_frames_beside_the_reader (void)
{
  g_autoptr (GString) text = g_string_new ("{\"dhatFileVersion\":2,\"pps\":[");
  for (int i = 0; i < N_LINES; i++)
    g_string_append_printf (text, "{\"tb\":2,\"wb\":1,\"fs\":[%d,%d,%d]},", i % 3, i % 4, i % 5);
  g_string_append (text, "{\"tb\":1,\"fs\":[0]}],\"ftbl\":[\"a\",\"b\",\"c\",\"d\",\"e\"]}");
  g_autofree char *path = dg_test_write_file ("dhat", text->str, -1);
  g_autoptr (DgProfile) profile = dg_read_profile (path, NULL, NULL);
  g_assert_cmpuint (profile->n_frames, ==, 5 + 5 * 4 + 5 * 4 * 3);
  DgCost sum = 0;
  for (DgId frame = 0; frame < profile->n_frames; frame++)
    sum += *dg_profile_costs (profile, profile->frame_costs, frame);
  g_assert_cmpint (sum, ==, 2 * N_LINES + 1);
}

typedef struct
{
  const char *path;
  char *texts[2];
  gint is_done;
} Writer;

/* By turns in place, as a profiler does, and by renaming. */
static gpointer
keep_rewriting (gpointer data)
{
  Writer *writer = data;
  for (guint i = 0; !g_atomic_int_get (&writer->is_done); i++)
    {
      if (i % 3 == 0)
        g_assert_true (g_file_set_contents_full (writer->path, writer->texts[i % 2], -1,
                                                 G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
      else
        {
          FILE *file = fopen (writer->path, "w");
          fputs (writer->texts[i % 2], file);
          fclose (file);
        }
      g_usleep (1000UL * (i % 10));
    }
  return NULL;
}

static void
test_replacing_a_file (void)
{
  g_autofree char *old = make_text (2);
  g_autofree char *new = make_text (3);
  g_autofree char *path = dg_test_write_file ("profile", old, -1);
  g_autoptr (DgRequest) request = dg_request_new (path, NULL);
  Writer writer = { .path = path, .texts = { old, new } };
  GThread *thread = g_thread_new (NULL, keep_rewriting, &writer);
  for (int i = 0; i < 60; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DgDiff) diff = dg_diff_job_run (request, NULL, NULL, NULL, &error);
      g_assert_true ((diff == NULL) == (error != NULL));
      if (diff == NULL || dg_comparison_get_profile (diff->comparison, DG_AFTER)->damaged)
        continue;
      const DgCost total = diff->deltas->sides[DG_AFTER].total;
      g_assert_true (total == (DgCost) 2 * N_LINES || total == (DgCost) 3 * N_LINES);
    }
  g_atomic_int_set (&writer.is_done, TRUE);
  g_thread_join (thread);
}

static void
test_killed_while_writing (void)
{
  const char *folder = dg_test_get_folder ();
  const int probe = open (folder, O_TMPFILE | O_WRONLY, 0600);
  if (probe < 0)
    {
      g_test_skip ("the file system has no files without a name");
      return;
    }
  close (probe);
  g_autofree char *path = g_build_filename (folder, "report", NULL);
  const pid_t child = fork ();
  if (child == 0)
    {
      FILE *stream = dg_output_file_get_stream (dg_output_file_open (path, NULL));
      fputs ("half", stream);
      fflush (stream);
      raise (SIGKILL);
    }
  int status;
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (WTERMSIG (status), ==, SIGKILL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_assert_null (g_dir_read_name (dir));
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  /* First, as it forks. */
  g_test_add_func ("/races/killed-while-writing", test_killed_while_writing);
  g_test_add_func ("/races/tabs", test_tabs);
  g_test_add_func ("/races/both-sides", test_both_sides_at_once);
  g_test_add_func ("/races/frames", test_frames_beside_the_reader);
  g_test_add_func ("/races/replacing-a-file", test_replacing_a_file);
  return g_test_run ();
}
