/* The points of a project's tab, in a History page of its own. */
#include <glib/gi18n.h>

#include "app/compat/message.h"
#include "app/project/project-private.h"
#include "jobs/job.h"
#include "jobs/project/attempt-job.h"

/* Owns all that it points to. */
typedef struct
{
  DgProject *project;
  char *attempt;
  /* NULL makes it the baseline instead. */
  char *new_name;
} Amendment;

static void
free_amendment (gpointer data)
{
  g_autofree Amendment *amendment = data;
  dg_project_free (amendment->project);
  g_free (amendment->attempt);
  g_free (amendment->new_name);
}

static gpointer
amend_in_worker (gpointer data, GCancellable *cancellable, GError **error)
{
  const Amendment *change = data;
  g_autoptr (DgSession) session = dg_session_new (change->project, NULL, cancellable);
  return dg_attempts_job_amend (session, change->attempt, change->new_name, error) ? data : NULL;
}

static void
on_amended (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  if (dg_job_finish (result, &error) == NULL)
    dg_show_error (self, _ ("Could Not Save the Attempt"), error);
}

static void
amend (DgProjectPage *self, const char *attempt, const char *new_name)
{
  const Amendment change = { dg_project_copy (self->stored), g_strdup (attempt),
                             g_strdup (new_name) };
  dg_job_start (amend_in_worker, g_memdup2 (&change, sizeof change), free_amendment, NULL,
                self->cancellable, on_amended, self);
}

/* A label or a pin that the user gave to an attempt holds for the attempts to come. */
static void
store_attempts (DgProjectPage *self, DgTimeline *timeline)
{
  const DgHistoryState *state = timeline->state;
  for (guint32 i = 0; self->shows_attempts && i < state->entries->len; i++)
    {
      DgHistoryEntry *entry = dg_history_state_get_entry (state, i);
      if (entry->input.title == NULL)
        continue;
      /* Only the commit that the attempts started from has a date, and it keeps its name. */
      if (entry->label != NULL && entry->input.detail == NULL &&
          !g_str_equal (entry->label, entry->input.title))
        {
          amend (self, entry->input.title, entry->label);
          g_free (entry->input.title);
          entry->input.title = g_strdup (entry->label);
          dg_timeline_submit (timeline);
          return;
        }
      if (dg_input_equal (&entry->input, &state->baseline) &&
          !dg_input_equal (&entry->input, &self->stored_baseline))
        {
          dg_input_set (&self->stored_baseline, &entry->input);
          amend (self, entry->input.title, NULL);
        }
    }
}

static void
select_wanted_span (DgProjectPage *self)
{
  DgTimeline *timeline = dg_history_page_get_timeline (self->history);
  const DgHistoryResult *result = timeline->result;
  g_autoptr (DgRequest) wanted = g_steal_pointer (&self->wanted_span);
  if (wanted != NULL && result != NULL && result->history != NULL &&
      !dg_timeline_select_sides (timeline, wanted))
    dg_timeline_select_function (timeline, timeline->function);
}

static void
add_history (DgProjectPage *self, const DgHistoryState *points)
{
  self->history = DG_HISTORY_PAGE (dg_history_page_new (points));
  gtk_widget_set_vexpand (GTK_WIDGET (self->history), TRUE);
  gtk_box_append (self->history_box, GTK_WIDGET (self->history));
  g_object_connect (self->history, "swapped-object-signal::loaded", select_wanted_span, self,
                    "swapped-object-signal::changed", dg_tab_changed, self,
                    "swapped-object-signal::open-tab", dg_tab_open_other, self, NULL);
  g_signal_connect_object (dg_history_page_get_timeline (self->history), "changed",
                           G_CALLBACK (store_attempts), self, G_CONNECT_SWAPPED);
}

/* The page keeps the profiles that it has read, and the user's choice of event and function. */
static void
replace_points (DgTimeline *timeline, const DgHistoryState *points)
{
  DgHistoryState *state = timeline->state;
  g_array_set_size (state->entries, 0);
  for (guint32 i = 0; i < points->entries->len; i++)
    dg_history_state_append (state, dg_history_state_get_input (points, i), NULL);
  dg_input_set (&state->baseline, &points->baseline);
  state->against_baseline = FALSE;
  dg_timeline_submit (timeline);
}

void
dg_project_page_show_points (DgProjectPage *self, const DgHistoryState *points,
                             const DgRequest *span)
{
  self->shows_attempts = self->task == DG_TASK_ATTEMPT || self->task == DG_TASK_RESTART;
  dg_input_set (&self->stored_baseline, points != NULL ? &points->baseline : &(DgInput){ 0 });
  dg_request_free (self->wanted_span);
  /* An empty one stands for the largest step. */
  self->wanted_span = span != NULL ? dg_request_copy (span) : dg_request_new (NULL, NULL);
  if (points != NULL && self->history != NULL)
    replace_points (dg_history_page_get_timeline (self->history), points);
  else if (points != NULL)
    add_history (self, points);
  else if (self->history != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->history, self);
      gtk_box_remove (self->history_box, GTK_WIDGET (g_steal_pointer (&self->history)));
    }
  gtk_stack_page_set_visible (self->history_page, points != NULL);
}
