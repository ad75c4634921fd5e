#include "jobs/file-watch.h"

#include <gio/gio.h>

#include "tools/paths.h"

/* Callgrind closes the files of a run's threads within moments of each other. */
#define SETTLE_MS 250

struct DgFileWatch
{
  void (*on_change) (gpointer data);
  gpointer data;
  GStrv paths;
  char *folder;
  /* From the path of a folder to its monitor. One serves all the files in it. */
  GHashTable *monitors;
  /* Sets of paths. The first has those that links lead to as well. */
  GHashTable *files;
  GHashTable *busy;
  guint timeout;
};

static void
stop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

DgFileWatch *
dg_file_watch_new (void (*on_change) (gpointer data), gpointer data)
{
  DgFileWatch *watch = g_new0 (DgFileWatch, 1);
  watch->on_change = on_change;
  watch->data = data;
  watch->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, stop_monitor);
  watch->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  watch->busy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return watch;
}

void
dg_file_watch_free (DgFileWatch *watch)
{
  g_clear_handle_id (&watch->timeout, g_source_remove);
  g_hash_table_unref (watch->monitors);
  g_hash_table_unref (watch->files);
  g_hash_table_unref (watch->busy);
  g_strfreev (watch->paths);
  g_free (watch->folder);
  g_free (watch);
}

static void
on_settled (gpointer data)
{
  DgFileWatch *watch = data;
  watch->timeout = 0;
  /* A link may lead elsewhere by now. */
  dg_file_watch_set (watch, watch->paths, watch->folder);
  watch->on_change (watch->data);
}

static gboolean
is_unwatched (gpointer path, gpointer value G_GNUC_UNUSED, gpointer data)
{
  const DgFileWatch *watch = data;
  g_autofree char *folder = g_path_get_dirname (path);
  return g_strcmp0 (folder, watch->folder) != 0 && g_strcmp0 (path, watch->folder) != 0 &&
         !g_hash_table_contains (watch->files, path);
}

/* A file that is renamed within or into a folder comes as created, and done at once. */
static void
on_event (DgFileWatch *watch, GFile *file, GFile *other G_GNUC_UNUSED, GFileMonitorEvent event)
{
  g_autofree char *path = g_file_get_path (file);
  if (is_unwatched (path, NULL, watch))
    return;
  if (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_CHANGED)
    {
      g_hash_table_add (watch->busy, g_steal_pointer (&path));
      return;
    }
  if (event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    g_hash_table_remove (watch->busy, path);
  if (watch->timeout == 0)
    watch->timeout = g_timeout_add_once (SETTLE_MS, on_settled, watch);
}

/* Where the system has no monitor to give, Reload still works. */
static void
watch_folder (DgFileWatch *watch, const char *path, GHashTable *old_monitors)
{
  gpointer key = NULL;
  gpointer monitor = NULL;
  if (g_hash_table_steal_extended (old_monitors, path, &key, &monitor))
    g_hash_table_insert (watch->monitors, key, monitor);
  if (g_hash_table_contains (watch->monitors, path))
    return;
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_event), watch);
  g_hash_table_insert (watch->monitors, g_strdup (path), monitor);
}

void
dg_file_watch_set (DgFileWatch *watch, char *const *paths, const char *folder)
{
  g_auto (GStrv) old_paths = watch->paths;
  g_autofree char *old_folder = watch->folder;
  g_autoptr (GHashTable) old_monitors = watch->monitors;
  watch->paths = g_strdupv ((char **) paths);
  watch->folder = g_strdup (folder);
  watch->monitors = g_hash_table_new_similar (old_monitors);
  g_hash_table_remove_all (watch->files);
  for (char *const *path = paths; path != NULL && *path != NULL; path++)
    {
      g_auto (GStrv) links = dg_path_follow_links (*path);
      for (char **link = links; *link != NULL && !dg_path_is_descriptor (*link); link++)
        {
          g_autofree char *parent = g_path_get_dirname (*link);
          watch_folder (watch, parent, old_monitors);
          g_hash_table_add (watch->files, g_strdup (*link));
        }
    }
  if (folder != NULL)
    watch_folder (watch, folder, old_monitors);
  g_hash_table_foreach_remove (watch->busy, is_unwatched, watch);
}

GStrv
dg_file_watch_list_busy (const DgFileWatch *watch)
{
  g_autofree gpointer *paths = g_hash_table_get_keys_as_array (watch->busy, NULL);
  return g_strdupv ((GStrv) paths);
}
