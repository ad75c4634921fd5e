#include "jobs/record/dump-folder.h"

#include <glib/gstdio.h>
#include <string.h>

#define TAIL_BYTES 1024

static gint64
get_pid (const char *path)
{
  return g_ascii_strtoll (strrchr (path, '/') + 1, NULL, 10);
}

/* A process's last dump has no number. */
static gint64
get_dump_number (const char *path)
{
  const char *dot = strchr (strrchr (path, '/'), '.');
  return dot != NULL ? g_ascii_strtoll (dot + 1, NULL, 10) : G_MAXINT64;
}

static int
compare_dumps (gconstpointer first, gconstpointer second, gpointer main_pid)
{
  const char *a = *(const char *const *) first;
  const char *b = *(const char *const *) second;
  const GPid leader = *(const GPid *) main_pid;
  if (get_pid (a) != get_pid (b))
    return get_pid (a) == leader || (get_pid (b) != leader && get_pid (a) < get_pid (b)) ? -1 : 1;
  if (get_dump_number (a) != get_dump_number (b))
    return get_dump_number (a) < get_dump_number (b) ? -1 : 1;
  return strcmp (a, b);
}

static GPtrArray *
list_files (const char *folder)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  return paths;
}

GPtrArray *
dg_dump_folder_list (const char *folder, GPid main_pid, gboolean main_only)
{
  GPtrArray *dumps = list_files (folder);
  for (guint i = dumps->len; i-- > 0;)
    {
      GStatBuf status;
      if (g_stat (dumps->pdata[i], &status) != 0 || status.st_size == 0 ||
          (main_only && get_pid (dumps->pdata[i]) != main_pid))
        g_ptr_array_remove_index_fast (dumps, i);
    }
  g_ptr_array_sort_with_data (dumps, compare_dumps, &main_pid);
  return dumps;
}

gboolean
dg_dump_has_costs (const char *path)
{
  FILE *file = g_fopen (path, "rbe");
  if (file == NULL)
    return FALSE;
  /* This fails on a shorter file, which is then read from its start. */
  (void) fseek (file, -TAIL_BYTES, SEEK_END);
  char tail[TAIL_BYTES + 1] = "";
  tail[fread (tail, 1, TAIL_BYTES, file)] = '\0';
  fclose (file);
  const char *totals = strstr (tail, "\ntotals:");
  return totals != NULL && strpbrk (totals, "123456789") != NULL;
}

static gboolean
append_dump (GOutputStream *output, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) input = g_file_read (file, cancellable, error);
  return input != NULL &&
         g_output_stream_splice (output, G_INPUT_STREAM (input), G_OUTPUT_STREAM_SPLICE_NONE,
                                 cancellable, error) >= 0;
}

gboolean
dg_dumps_join (const GPtrArray *dumps, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) first = g_file_new_for_path (dumps->pdata[0]);
  g_autoptr (GFileOutputStream) output =
      g_file_append_to (first, G_FILE_CREATE_NONE, cancellable, error);
  if (output == NULL)
    return FALSE;
  for (guint i = 1; i < dumps->len; i++)
    if (!append_dump (G_OUTPUT_STREAM (output), dumps->pdata[i], cancellable, error))
      return FALSE;

  g_autoptr (GFile) target = g_file_new_for_path (path);
  return g_output_stream_close (G_OUTPUT_STREAM (output), cancellable, error) &&
         g_file_move (first, target, G_FILE_COPY_NONE, cancellable, NULL, NULL, error);
}
