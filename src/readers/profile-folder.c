#include "readers/profile-folder.h"

#include <string.h>

#include "readers/callgrind/run-files.h"
#include "readers/sampled/perf-data.h"

typedef struct
{
  char *path;
  char *sort_key;
} File;

static void
clear_file (gpointer data)
{
  File *file = data;
  g_free (file->path);
  g_free (file->sort_key);
}

static int
compare_files (gconstpointer a, gconstpointer b)
{
  const File *first = a;
  const File *second = b;
  const int order = strcmp (first->sort_key, second->sort_key);
  return order != 0 ? order : strcmp (first->path, second->path);
}

static GArray *
list_files (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  if (dir == NULL)
    return NULL;

  GArray *files = g_array_new (FALSE, FALSE, sizeof (File));
  g_array_set_clear_func (files, clear_file);
  for (const char *name = g_dir_read_name (dir); name != NULL; name = g_dir_read_name (dir))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *perf_data = dg_perf_folder_find_data (path);
      if (name[0] == '.' || g_str_has_suffix (name, "~") ||
          (perf_data == NULL && !g_file_test (path, G_FILE_TEST_IS_REGULAR)))
        continue;
      g_autofree char *text = g_utf8_make_valid (name, -1);
      const File file = { g_steal_pointer (&path), g_utf8_collate_key_for_filename (text, -1) };
      g_array_append_val (files, file);
    }
  g_array_sort (files, compare_files);
  return files;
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
  g_autoptr (GArray) files = list_files (folder, error);
  if (files == NULL)
    return NULL;
  g_autofree char **paths = g_new0 (char *, files->len + 1);
  for (guint i = 0; i < files->len; i++)
    paths[i] = g_array_index (files, File, i).path;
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
