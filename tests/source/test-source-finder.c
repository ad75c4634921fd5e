/* Which file a recorded path leads to, which files are refused, and what is remembered. */
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "jobs/source/path-index.h"
#include "jobs/source/source-finder.h"
#include "state/source-memory.h"
#include "support/support.h"

static void
test_longest_suffix (void)
{
  g_autoptr (DgPathIndex) index = dg_path_index_new ();
  const char *const paths[] = { "main.c", "app/src/main.c", "tool/src/main.c", "src/lib.rs",
                                "x/only.c" };
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    dg_path_index_add (index, paths[i]);
  g_assert_cmpstr (dg_path_index_find (index, "/ci/app/src/main.c"), ==, "app/src/main.c");
  g_assert_cmpstr (dg_path_index_find (index, "C:\\ci\\tool\\build\\..\\src\\main.c"), ==,
                   "tool/src/main.c");
  g_assert_cmpstr (dg_path_index_find (index, "/ci/main.c"), ==, "main.c");
  g_assert_cmpstr (dg_path_index_find (index, "only.c"), ==, "x/only.c");
  g_assert_null (dg_path_index_find (index, "/ci/other/src/main.c"));
  g_assert_null (dg_path_index_find (index, "/ci/y/only.c"));
  g_assert_null (dg_path_index_find (index, "/home/u/.cargo/registry/serde/src/lib.rs"));
}

static void
check_refused (const char *path, const char *problem)
{
  g_autoptr (DgProfile) profile = dg_test_read_text ("events: Ir\nfn=f\n1 1\n");
  const DgSourceLocation location = { 0 };
  g_autoptr (DgSourceFinder) finder = dg_source_finder_new (profile, &location, NULL);
  DgFoundSource found;
  dg_source_finder_read (finder, path, &found);
  g_assert_null (found.text);
  if (problem == NULL)
    g_assert_null (found.problem);
  else
    g_assert_nonnull (strstr (found.problem, problem));
  dg_found_source_clear (&found);
}

static void
test_only_plain_files (void)
{
  g_autofree char *binary = dg_test_write_file ("binary.c", "a\0b", 3);
  check_refused (binary, "not a text file");

  g_autofree char *large = dg_test_write_file ("large.c", "", 0);
  g_assert_no_errno (truncate (large, DG_MAX_SOURCE_BYTES + 1));
  check_refused (large, "too large");

  g_autofree char *newlines = g_strnfill (DG_MAX_SOURCE_LINES + 1, '\n');
  g_autofree char *tall = dg_test_write_file ("tall.c", newlines, -1);
  check_refused (tall, "too large");

  g_autofree char *fifo = dg_test_write_file ("fifo.c", "", 0);
  g_assert_no_errno (g_unlink (fifo));
  g_assert_no_errno (mkfifo (fifo, 0600));
  check_refused (fifo, NULL);

  g_autofree char *folder = g_path_get_dirname (fifo);
  check_refused (folder, NULL);
}

static void
check_recalled (const char *profile, gint64 modified, const char *folder, const char *revision)
{
  g_auto (DgSourceLocation) location = { 0 };
  dg_source_memory_recall (profile, modified, &location);
  g_assert_cmpstr (location.folder, ==, folder);
  g_assert_cmpstr (location.revision, ==, revision);
}

static void
test_memory (void)
{
  g_auto (DgSourceLocation) location = { 0 };
  dg_source_location_set (&location, "/src/caf\xe9", "HEAD~2");
  g_assert_true (dg_source_memory_store ("/runs/[a]\n", 5, &location, NULL));
  check_recalled ("/runs/[a]\n", 5, "/src/caf\xe9", "HEAD~2");
  check_recalled ("/runs/[a]\n", 6, "/src/caf\xe9", NULL);
  check_recalled ("/runs/b", 5, NULL, NULL);
  g_assert_true (dg_source_memory_store ("/runs/[a]\n", 5, &(DgSourceLocation){ 0 }, NULL));
  check_recalled ("/runs/[a]\n", 5, NULL, NULL);
}

static void
test_memory_of_version_1 (void)
{
  g_autofree char *fixture = dg_test_fixture ("source/sources-1.ini");
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "deltagrind", NULL);
  g_autofree char *path = g_build_filename (folder, "sources-1.ini", NULL);
  g_autofree char *text = NULL;
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_get_contents (fixture, &text, NULL, NULL));
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  check_recalled ("/runs/first run", 1700000000000000, "/src/my app", "v1.2");
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/sources/longest-suffix", test_longest_suffix);
  g_test_add_func ("/sources/only-plain-files", test_only_plain_files);
  g_test_add_func ("/sources/memory", test_memory);
  g_test_add_func ("/sources/memory-of-version-1", test_memory_of_version_1);
  return g_test_run ();
}
