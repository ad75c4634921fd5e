#include "formats/history/profile-folder.h"

#include <string.h>

#include "formats/callgrind/run-files.h"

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
      if (name[0] == '.' || g_str_has_suffix (name, "~") ||
          !g_file_test (path, G_FILE_TEST_IS_REGULAR))
        continue;
      g_autofree char *text = g_utf8_make_valid (name, -1);
      const File file = { g_steal_pointer (&path), g_utf8_collate_key_for_filename (text, -1) };
      g_array_append_val (files, file);
    }
  g_array_sort (files, compare_files);
  return files;
}

/* Cuts a final @separator and number off @path, if it has them. */
static gboolean
cut_number (char *path, char separator)
{
  char *mark = strrchr (path, separator);
  if (mark == NULL || mark[1] == '\0' || mark[1 + strspn (mark + 1, "0123456789")] != '\0')
    return FALSE;
  *mark = '\0';
  return TRUE;
}

/* The names of the runs that the files could be dumps or threads of. Only these have to be opened.
 */
static GHashTable *
list_possible_runs (const GArray *files)
{
  GHashTable *runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *stem = g_strdup (g_array_index (files, File, i).path);
      if (cut_number (stem, '-'))
        g_hash_table_add (runs, g_strdup (stem));
      if (cut_number (stem, '.'))
        g_hash_table_add (runs, g_strdup (stem));
    }
  return runs;
}

static GHashTable *
list_siblings (const GArray *files, GCancellable *cancellable)
{
  g_autoptr (GHashTable) runs = list_possible_runs (files);
  GHashTable *siblings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < files->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *path = g_array_index (files, File, i).path;
      if (!g_hash_table_contains (runs, path))
        continue;
      g_auto (GStrv) run = dg_run_files_find (path, cancellable);
      for (char **file = run; *file != NULL; file++)
        if (!g_str_equal (*file, path))
          g_hash_table_add (siblings, g_path_get_basename (*file));
    }
  return siblings;
}

GStrv
dg_profile_folder_list (const char *folder, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) files = list_files (folder, error);
  if (files == NULL)
    return NULL;
  g_autoptr (GHashTable) siblings = list_siblings (files, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  for (guint i = 0; i < files->len; i++)
    {
      const char *path = g_array_index (files, File, i).path;
      if (!g_hash_table_contains (siblings, strrchr (path, G_DIR_SEPARATOR) + 1))
        g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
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
  if (profile->producer != DG_PRODUCER_CALLGRIND || !is_read_from_siblings (profile))
    return TRUE;
  for (guint32 i = 0; i < profile->n_parts; i++)
    if (g_strcmp0 (profile->parts[i].trigger, "Program termination") == 0)
      return TRUE;
  return FALSE;
}
