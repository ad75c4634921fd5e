#include "app/shell/file-watcher.h"

#include <glib/gstdio.h>

#include "jobs/job.h"
#include "jobs/load-job.h"
#include "state/workspace/tab-state.h"

/* How long a file must be left alone before it counts as written. */
#define QUIET_MS 400

typedef struct
{
  /* NULL for a side without files. */
  DgProfile *profiles[DG_N_SIDES];
  gboolean outdated[DG_N_SIDES];
} Sides;

struct _DgFileWatcher
{
  GObject parent_instance;
  Sides *sides;
  /* From a path to its GFileMonitor. */
  GHashTable *monitors;
  guint quiet_source;
  /* Set while a worker looks at the files. */
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (DgFileWatcher, dg_file_watcher, G_TYPE_OBJECT)

static guint changed_signal;

static void
sides_free (gpointer data)
{
  Sides *sides = data;
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    g_clear_pointer (&sides->profiles[side], dg_profile_unref);
  g_free (sides);
}

/* Valgrind empties the file as it starts, and fills it only when the program ends. */
static gboolean
has_content (const DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_files; i++)
    {
      GStatBuf status;
      if (profile->files[i].size > 0 && g_stat (profile->files[i].path, &status) == 0 &&
          status.st_size == 0)
        return FALSE;
    }
  return profile->n_files > 0 && g_file_test (profile->files[0].path, G_FILE_TEST_EXISTS);
}

static gpointer
examine (gpointer input, GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  const Sides *sides = input;
  gboolean *outdated = g_new0 (gboolean, DG_N_SIDES);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (sides->profiles[side] != NULL)
      outdated[side] =
          dg_profile_is_stale (sides->profiles[side]) && has_content (sides->profiles[side]);
  return outdated;
}

static void
on_examined (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree gboolean *outdated = dg_job_finish (result, NULL);
  if (outdated == NULL)
    return;
  DgFileWatcher *self = data;
  g_clear_object (&self->cancellable);
  memcpy (self->sides->outdated, outdated, sizeof self->sides->outdated);
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
on_quiet (gpointer data)
{
  DgFileWatcher *self = data;
  Sides *sides = g_new0 (Sides, 1);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (self->sides->profiles[side] != NULL)
      sides->profiles[side] = dg_profile_ref (self->sides->profiles[side]);
  self->quiet_source = 0;
  self->cancellable = g_cancellable_new ();
  dg_job_start (examine, sides, sides_free, g_free, self->cancellable, on_examined, self);
  return G_SOURCE_REMOVE;
}

static void
stop_examining (DgFileWatcher *self)
{
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  dg_job_cancel (&self->cancellable);
}

static void
examine_soon (DgFileWatcher *self)
{
  stop_examining (self);
  self->quiet_source = g_timeout_add (QUIET_MS, on_quiet, self);
}

static void
add_monitor (DgFileWatcher *self, const char *path)
{
  if (dg_path_is_descriptor (path) || g_hash_table_contains (self->monitors, path))
    return;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;
  g_file_monitor_set_rate_limit (monitor, QUIET_MS / 4);
  g_signal_connect_object (monitor, "changed", G_CALLBACK (examine_soon), self, G_CONNECT_SWAPPED);
  g_hash_table_insert (self->monitors, g_strdup (path), monitor);
}

static gboolean
is_unused (gpointer path, gpointer monitor G_GNUC_UNUSED, gpointer data)
{
  const DgRequest *request = data;
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (request->inputs[side].paths != NULL &&
        g_strv_contains ((const char *const *) request->inputs[side].paths, path))
      return FALSE;
  return TRUE;
}

void
dg_file_watcher_watch (DgFileWatcher *self, const DgRequest *request,
                       const DgComparison *comparison)
{
  Sides *old = self->sides;
  self->sides = g_new0 (Sides, 1);
  g_hash_table_foreach_remove (self->monitors, is_unused, (gpointer) request);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      if (dg_input_is_empty (&request->inputs[side]))
        continue;
      self->sides->profiles[side] = dg_profile_ref (dg_comparison_get_profile (comparison, side));
      for (DgSide was = DG_BEFORE; was < DG_N_SIDES; was++)
        self->sides->outdated[side] |=
            old->outdated[was] && old->profiles[was] == self->sides->profiles[side];
      for (char **path = request->inputs[side].paths; *path != NULL; path++)
        add_monitor (self, *path);
    }
  dg_job_release (old, sides_free);
  if (self->cancellable != NULL)
    examine_soon (self);
  g_signal_emit (self, changed_signal, 0);
}

gboolean
dg_file_watcher_is_outdated (DgFileWatcher *self, DgSide side)
{
  return self->sides->outdated[side];
}

void
dg_file_watcher_dismiss (DgFileWatcher *self)
{
  stop_examining (self);
  self->sides->outdated[DG_BEFORE] = self->sides->outdated[DG_AFTER] = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

static void
dg_file_watcher_finalize (GObject *object)
{
  DgFileWatcher *self = DG_FILE_WATCHER (object);
  stop_examining (self);
  g_hash_table_unref (self->monitors);
  dg_job_release (self->sides, sides_free);
  G_OBJECT_CLASS (dg_file_watcher_parent_class)->finalize (object);
}

static void
dg_file_watcher_class_init (DgFileWatcherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = dg_file_watcher_finalize;
  changed_signal = g_signal_new ("changed", DG_TYPE_FILE_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
dg_file_watcher_init (DgFileWatcher *self)
{
  self->sides = g_new0 (Sides, 1);
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

DgFileWatcher *
dg_file_watcher_new (void)
{
  return g_object_new (DG_TYPE_FILE_WATCHER, NULL);
}
