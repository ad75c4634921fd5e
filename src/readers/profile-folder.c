#include "readers/profile-folder.h"

#include <stdlib.h>
#include <string.h>

#include "readers/callgrind/run-files.h"
#include "readers/sampled/perf-data.h"

static int
compare_paths (gconstpointer a, gconstpointer b, gpointer sort_keys)
{
  const char *first = *(char *const *) a;
  const char *second = *(char *const *) b;
  const int order =
      strcmp (g_hash_table_lookup (sort_keys, first), g_hash_table_lookup (sort_keys, second));
  return order != 0 ? order : strcmp (first, second);
}

gboolean
dg_path_is_profile_folder (const char *path)
{
  g_autofree char *perf_data = dg_perf_folder_find_data (path);
  return perf_data == NULL && g_file_test (path, G_FILE_TEST_IS_DIR);
}

GStrv
dg_profile_folder_list (const char *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  if (dir == NULL)
    return NULL;
  g_autoptr (GHashTable) sort_keys = g_hash_table_new_full (NULL, NULL, g_free, g_free);
  for (const char *name = g_dir_read_name (dir); name != NULL; name = g_dir_read_name (dir))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *perf_data = dg_perf_folder_find_data (path);
      g_autofree char *text = g_utf8_make_valid (name, -1);
      if (name[0] != '.' && !g_str_has_suffix (name, "~") &&
          (perf_data != NULL || g_file_test (path, G_FILE_TEST_IS_REGULAR)))
        g_hash_table_insert (sort_keys, g_steal_pointer (&path),
                             g_utf8_collate_key_for_filename (text, -1));
    }
  guint n_paths;
  g_autofree char **paths = (char **) g_hash_table_get_keys_as_array (sort_keys, &n_paths);
  qsort_r (paths, n_paths, sizeof *paths, compare_paths, sort_keys);
  g_auto (GStrv) runs = dg_run_files_drop_siblings (paths, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&runs);
}

/* Callgrind leaves NAME empty until the program ends, and for good when it writes threads apart. */
static gboolean
is_read_from_siblings (const DgProfile *profile)
{
  if (profile->n_files != 1)
    return TRUE;
  g_autofree char *name = g_filename_display_basename (profile->files[0].path);
  return !g_str_equal (name, profile->title);
}

gboolean
dg_profile_is_complete (const DgProfile *profile)
{
  if (profile->damaged)
    return FALSE;
  if (!profile->traits->marks_contexts || !is_read_from_siblings (profile))
    return TRUE;
  for (guint32 i = 0; i < profile->n_parts; i++)
    if (dg_part_ends_run (&profile->parts[i]))
      return TRUE;
  return FALSE;
}
