#include "app/history/series-watch.h"

#include <gio/gio.h>

/* Callgrind closes the files of a run's threads within moments of each other. */
#define SETTLE_MS 250

struct DgSeriesWatch
{
  void (*on_change) (gpointer data);
  gpointer data;
  /* From the GFile of a folder to its monitor. One serves all the entries in it. */
  GHashTable *monitors;
  /* The GFile of each entry. */
  GHashTable *entries;
  /* The watched folder as the state spells it, or NULL. */
  char *folder;
  GHashTable *busy;
  guint timeout;
};

static void
stop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static GHashTable *
create_file_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_value);
}

DgSeriesWatch *
dg_series_watch_new (void (*on_change) (gpointer data), gpointer data)
{
  DgSeriesWatch *watch = g_new0 (DgSeriesWatch, 1);
  watch->on_change = on_change;
  watch->data = data;
  watch->monitors = create_file_table (stop_monitor);
  watch->entries = create_file_table (NULL);
  watch->busy = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return watch;
}

void
dg_series_watch_free (DgSeriesWatch *watch)
{
  g_clear_handle_id (&watch->timeout, g_source_remove);
  g_hash_table_unref (watch->monitors);
  g_hash_table_unref (watch->entries);
  g_hash_table_unref (watch->busy);
  g_free (watch->folder);
  g_free (watch);
}

static void
on_settled (gpointer data)
{
  DgSeriesWatch *watch = data;
  watch->timeout = 0;
  watch->on_change (watch->data);
}

/* As a listing of the watched folder would spell @file, or NULL if it is elsewhere. */
static char *
dup_path_in_folder (const DgSeriesWatch *watch, GFile *file)
{
  if (watch->folder == NULL)
    return NULL;
  g_autoptr (GFile) folder = g_file_new_for_path (watch->folder);
  g_autofree char *name = g_file_get_relative_path (folder, file);
  return name != NULL ? g_build_filename (watch->folder, name, NULL) : NULL;
}

/* A file that is renamed within or into a folder comes as created, and done at once. */
static void
on_event (DgSeriesWatch *watch, GFile *file, GFile *other G_GNUC_UNUSED, GFileMonitorEvent event)
{
  g_autofree char *path = dup_path_in_folder (watch, file);
  if (path == NULL && !g_hash_table_contains (watch->entries, file))
    return;
  if (event == G_FILE_MONITOR_EVENT_CREATED || event == G_FILE_MONITOR_EVENT_CHANGED)
    {
      if (path != NULL)
        g_hash_table_add (watch->busy, g_steal_pointer (&path));
      return;
    }
  if (path != NULL && event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    g_hash_table_remove (watch->busy, path);
  if (watch->timeout == 0)
    watch->timeout = g_timeout_add_once (SETTLE_MS, on_settled, watch);
}

/* Where the system has no monitor to give, Reload still works. */
static void
watch_folder (DgSeriesWatch *watch, GFile *folder, GHashTable *old_monitors)
{
  if (folder == NULL || g_hash_table_contains (watch->monitors, folder))
    return;
  gpointer key = NULL;
  gpointer monitor = NULL;
  if (g_hash_table_steal_extended (old_monitors, folder, &key, &monitor))
    {
      g_hash_table_insert (watch->monitors, key, monitor);
      return;
    }
  monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_event), watch);
  g_hash_table_insert (watch->monitors, g_object_ref (folder), monitor);
}

void
dg_series_watch_follow (DgSeriesWatch *watch, const DgHistoryState *state)
{
  g_autoptr (GHashTable) old_monitors = watch->monitors;
  watch->monitors = create_file_table (stop_monitor);
  g_hash_table_remove_all (watch->entries);
  for (guint32 i = 0; i < state->entries->len; i++)
    {
      GFile *file = g_file_new_for_path (dg_history_state_get_entry (state, i)->path);
      g_autoptr (GFile) parent = g_file_get_parent (file);
      watch_folder (watch, parent, old_monitors);
      g_hash_table_add (watch->entries, file);
    }

  const char *path = state->paused ? NULL : state->folder;
  if (g_strcmp0 (path, watch->folder) != 0)
    g_hash_table_remove_all (watch->busy);
  g_free (watch->folder);
  watch->folder = g_strdup (path);
  g_autoptr (GFile) folder = path != NULL ? g_file_new_for_path (path) : NULL;
  watch_folder (watch, folder, old_monitors);
}

GStrv
dg_series_watch_list_busy (const DgSeriesWatch *watch)
{
  g_autofree gpointer *paths = g_hash_table_get_keys_as_array (watch->busy, NULL);
  return g_strdupv ((GStrv) paths);
}
