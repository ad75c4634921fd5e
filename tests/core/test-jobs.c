/* Sharing, cancelling and writing. */
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "jobs/load-job.h"
#include "model/errors.h"
#include "state/output-file.h"
#include "support.h"

static DgProfile *
load (const char *const *paths, DgMergeMode merge)
{
  const DgInput input = { .paths = (GStrv) paths, .merge = merge };
  DgProfile *profile;
  g_assert_true (dg_load_inputs (&input, 1, &profile, NULL, NULL, NULL));
  return profile;
}

static void
test_sharing (void)
{
  g_autofree char *path = dg_test_write_file ("a", "events: A\nfn=f\n1 1\n", -1);
  const char *const paths[] = { path, NULL };
  g_autoptr (DgProfile) first = load (paths, DG_MERGE_MEAN);
  g_autoptr (DgProfile) second = load (paths, DG_MERGE_MEAN);
  g_assert_true (first == second);
  g_assert_false (dg_profile_is_stale (first));
  /* Only these two hold it, so it goes with them. */
  g_assert_cmpint (first->ref_count, ==, 2);

  g_free (dg_test_write_file ("a", "events: A\nfn=f\n1 22\n", -1));
  g_assert_true (dg_profile_is_stale (first));
  g_autoptr (DgProfile) rewritten = load (paths, DG_MERGE_MEAN);
  g_assert_cmpint (rewritten->totals[0], ==, 22);
  g_assert_cmpint (first->totals[0], ==, 1);
}

static void
test_merging (void)
{
  g_autofree char *a = dg_test_write_file ("a", "events: A\nfn=f\n1 1\nfn=g\n1 10\n", -1);
  g_autofree char *b = dg_test_write_file ("b", "events: B A\nfn=g\n1 5 20\nfn=h\n1 0 1\n", -1);
  const char *const paths[] = { a, b, NULL };
  g_autoptr (DgProfile) sum = load (paths, DG_MERGE_SUM);
  g_autoptr (DgProfile) mean = load (paths, DG_MERGE_MEAN);
  g_assert_cmpint (sum->totals[dg_profile_find_event (sum, "A")], ==, 32);
  g_assert_cmpint (mean->totals[dg_profile_find_event (mean, "A")], ==, 16);
  g_assert_cmpuint (mean->n_symbols, ==, 3);
  g_assert_cmpuint (mean->n_runs, ==, 2);
}

static char *
make_silent_pipe (void)
{
  char *path = dg_test_write_file ("pipe", "", 0);
  g_assert_no_errno (g_unlink (path));
  g_assert_no_errno (mkfifo (path, 0600));
  return path;
}

static gpointer
cancel_once_reading (gpointer data)
{
  gpointer *shared = data;
  while (dg_progress_get_fraction (shared[0]) >= 0)
    g_usleep (1000);
  g_cancellable_cancel (shared[1]);
  return NULL;
}

static void
test_cancelling_a_silent_pipe (void)
{
  g_autofree char *pipe = make_silent_pipe ();
  g_autoptr (DgRequest) request = dg_request_new (pipe, NULL);
  g_autoptr (DgProgress) progress = dg_progress_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  gpointer shared[] = { progress, cancellable };
  GThread *thread = g_thread_new (NULL, cancel_once_reading, shared);
  g_autoptr (GError) error = NULL;
  g_assert_null (dg_diff_job_run (request, NULL, progress, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_output_is_whole_or_absent (void)
{
  g_autofree char *path = dg_test_write_file ("out/report", "old", -1);
  DgOutputFile *dropped = dg_output_file_open (path, NULL);
  fputs ("half", dg_output_file_get_stream (dropped));
  dg_output_file_free (dropped);
  assert_holds (path, "old");

  g_autoptr (DgOutputFile) file = dg_output_file_open (path, NULL);
  fputs ("new", dg_output_file_get_stream (file));
  g_assert_true (dg_output_file_commit (file, NULL));
  assert_holds (path, "new");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_assert_cmpstr (g_dir_read_name (dir), ==, "report");
  g_assert_null (g_dir_read_name (dir));
}

static void
test_output_spares_inputs (void)
{
  g_autoptr (DgProfile) profile = dg_test_read_text ("events: A\n");
  g_autofree char *link = g_strconcat (profile->files[0].path, "-link", NULL);
  g_assert_no_errno (symlink (profile->files[0].path, link));
  dg_output_protect (profile, (char *[]){ profile->files[0].path, NULL });
  g_autoptr (GError) error = NULL;
  g_assert_null (dg_output_file_open (link, &error));
  g_assert_error (error, DG_ERROR, DG_ERROR_BAD_OPTION);
  dg_output_protect (profile, NULL);
  g_autoptr (DgOutputFile) file = dg_output_file_open (link, NULL);
  g_assert_nonnull (file);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/load/sharing", test_sharing);
  g_test_add_func ("/load/merging", test_merging);
  g_test_add_func ("/load/cancelling-a-silent-pipe", test_cancelling_a_silent_pipe);
  g_test_add_func ("/output/whole-or-absent", test_output_is_whole_or_absent);
  g_test_add_func ("/output/spares-inputs", test_output_spares_inputs);
  return g_test_run ();
}
