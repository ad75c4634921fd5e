#include "support.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "readers/read-profile.h"

static char *private_root;

static void
remove_private_root (void)
{
  dg_test_remove_folder (private_root);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do this, but leaks in a way that cannot be told from our own. */
void
dg_test_init (int *argc, char ***argv)
{
  static const char *const homes[] = { "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                       "XDG_STATE_HOME" };
  private_root = g_dir_make_tmp ("deltagrind-test-XXXXXX", NULL);
  g_assert_nonnull (private_root);
  atexit (remove_private_root);
  for (gsize i = 0; i < G_N_ELEMENTS (homes); i++)
    {
      g_autofree char *folder = g_build_filename (private_root, homes[i], NULL);
      g_setenv (homes[i], folder, TRUE);
    }
  g_test_init (argc, argv, NULL);
  setlocale (LC_ALL, "C");
}

const char *
dg_test_get_folder (void)
{
  g_assert_nonnull (private_root);
  g_autofree char *folder = g_build_filename (private_root, "files", g_test_get_path (), NULL);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return g_intern_string (folder);
}

char *
dg_test_write_file (const char *name, const char *bytes, gssize length)
{
  char *path = g_build_filename (dg_test_get_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_autoptr (GError) error = NULL;
  /* GLib 2.74 does not truncate a file that it writes in place. */
  g_unlink (path);
  g_file_set_contents_full (path, bytes, length, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  return path;
}

static int
remove_entry (const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
              struct FTW *place G_GNUC_UNUSED)
{
  return remove (path);
}

void
dg_test_remove_folder (const char *path)
{
  g_assert_no_errno (nftw (path, remove_entry, 16, FTW_DEPTH | FTW_PHYS));
}

char *
dg_test_fixture (const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "fixtures", name, NULL);
}

DgProfile *
dg_test_read_text (const char *text)
{
  g_autofree char *path = dg_test_write_file ("profile", text, -1);
  g_autoptr (GError) error = NULL;
  DgProfile *profile = dg_read_profile (path, NULL, &error);
  g_assert_no_error (error);
  return profile;
}

DgDiff *
dg_test_diff_texts (const char *before, const char *after, const DgMatchOptions *options)
{
  g_autoptr (DgProfile) old = dg_test_read_text (before);
  g_autoptr (DgProfile) new = after != NULL ? dg_test_read_text (after) : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (DgComparison) comparison = dg_comparison_new (old, new, options, NULL, &error);
  g_assert_no_error (error);
  DgDiff *diff = dg_diff_new (comparison, NULL, NULL, &error);
  g_assert_no_error (error);
  return diff;
}

DgId
dg_test_find_row (const DgDiff *diff, const char *name)
{
  g_autoptr (GError) error = NULL;
  const DgId row = dg_comparison_find_row (diff->comparison, name, &error);
  g_assert_no_error (error);
  return row;
}
