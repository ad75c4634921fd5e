#include "app/history/timeline.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/settings/settings.h"
#include "jobs/job.h"

G_DEFINE_FINAL_TYPE (DgTimeline, dg_timeline, G_TYPE_OBJECT)

static void
show_again (DgTimeline *self)
{
  g_signal_emit_by_name (self, "updated");
  g_signal_emit_by_name (self, "selected");
}

static void
stop_job (DgTimeline *self)
{
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->progress, dg_progress_unref);
}

static void
watch_files (DgTimeline *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (guint32 i = 0; i < self->state->entries->len; i++)
    g_strv_builder_addv (builder,
                         (const char **) dg_history_state_get_input (self->state, i)->paths);
  g_auto (GStrv) paths = g_strv_builder_end (builder);
  dg_file_watch_set (self->watch, paths, self->state->paused ? NULL : self->state->folder);
}

static void
take_result (DgTimeline *self, DgHistoryResult *result)
{
  DgHistoryResult *old = self->result;
  self->result = result;
  g_autoptr (DgHistoryState) listed = dg_history_state_copy (result->state);
  GArray *asked = self->state->entries;
  self->state->entries = listed->entries;
  listed->entries = asked;
  g_free (self->state->event);
  self->state->event = g_steal_pointer (&listed->event);

  dg_timeline_follow_selection (self, old);
  watch_files (self);
  show_again (self);
  g_signal_emit_by_name (self, "changed");
  if (old != NULL && result->n_added > 0)
    g_signal_emit_by_name (self, "arrived");
  dg_job_release (old, (GDestroyNotify) dg_history_result_unref);
}

static void start_job (DgTimeline *self);

static void
on_job_done (GObject *source G_GNUC_UNUSED, GAsyncResult *answer, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  DgHistoryResult *result = dg_job_finish (answer, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_autoptr (DgTimeline) self = g_object_ref (user_data);
  g_clear_object (&self->cancellable);
  stop_job (self);
  self->reloading = FALSE;
  if (result != NULL)
    take_result (self, result);
  else
    self->failure = g_strdup (error->message);
  if (self->look_again)
    start_job (self);
  else
    g_signal_emit_by_name (self, "loading");
}

static void
start_job (DgTimeline *self)
{
  stop_job (self);
  g_clear_pointer (&self->failure, g_free);
  self->look_again = FALSE;
  self->cancellable = g_cancellable_new ();
  self->progress = dg_progress_new ();
  watch_files (self);

  g_auto (GStrv) busy = dg_file_watch_list_busy (self->watch);
  const DgHistoryOptions options = { .earlier = self->result,
                                     .reload = self->reloading,
                                     .busy = busy };
  dg_history_job_start (self->state, &options, self->progress, self->cancellable, on_job_done,
                        self);
  g_signal_emit_by_name (self, "loading");
}

/* A running job may finish first, or a busy folder would keep any from finishing. */
static void
on_files_changed (gpointer data)
{
  DgTimeline *self = data;
  if (self->cancellable != NULL)
    self->look_again = TRUE;
  else if (self->result != NULL)
    start_job (self);
}

DgTimeline *
dg_timeline_new (const DgHistoryState *state)
{
  DgTimeline *self = g_object_new (DG_TYPE_TIMELINE, NULL);
  self->state = dg_history_state_copy (state);
  start_job (self);
  return self;
}

void
dg_timeline_submit (DgTimeline *self)
{
  start_job (self);
  g_signal_emit_by_name (self, "changed");
}

void
dg_timeline_add_paths (DgTimeline *self, const char *const *paths)
{
  DgHistoryState *state = self->state;
  for (const char *const *path = paths; *path != NULL; path++)
    if (dg_history_state_find (state, DG_INPUT_OF (*path)) == DG_NO_ID)
      dg_history_state_append (state, DG_INPUT_OF (*path), NULL);
  dg_timeline_submit (self);
}

void
dg_timeline_restyle (DgTimeline *self)
{
  show_again (self);
  g_signal_emit_by_name (self, "changed");
}

void
dg_timeline_reload (DgTimeline *self)
{
  self->reloading = TRUE;
  start_job (self);
}

void
dg_timeline_cancel (DgTimeline *self)
{
  if (self->cancellable == NULL)
    return;
  stop_job (self);
  self->failure = g_strdup (_ ("Loading was cancelled"));
  g_signal_emit_by_name (self, "loading");
}

gboolean
dg_timeline_get_trend (DgTimeline *self, DgTrend *trend)
{
  const DgHistory *history = self->result != NULL ? self->result->history : NULL;
  if (history == NULL)
    return FALSE;
  *trend = (DgTrend){ history, self->result->point_labels, self->function,
                      history->has_inclusive ? self->state->metric : DG_SELF,
                      dg_settings_get_text_style () };
  return TRUE;
}

static void
dg_timeline_finalize (GObject *object)
{
  DgTimeline *self = DG_TIMELINE (object);
  stop_job (self);
  dg_file_watch_free (self->watch);
  dg_history_state_free (self->state);
  dg_job_release (self->result, (GDestroyNotify) dg_history_result_unref);
  g_free (self->failure);
  G_OBJECT_CLASS (dg_timeline_parent_class)->finalize (object);
}

static void
dg_timeline_class_init (DgTimelineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = dg_timeline_finalize;
  static const char *const plain[] = { "updated", "selected", "changed", "loading", "arrived" };
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    g_signal_new (plain[i], DG_TYPE_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
  g_signal_new ("compare", DG_TYPE_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
dg_timeline_init (DgTimeline *self)
{
  self->function = DG_TOTAL;
  self->entry = DG_NO_ID;
  self->watch = dg_file_watch_new (on_files_changed, self);
  g_signal_connect_object (dg_settings_get (), "changed::exact-numbers", G_CALLBACK (show_again),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (show_again), self, G_CONNECT_SWAPPED);
}
