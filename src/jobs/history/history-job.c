#include "jobs/history/history-job.h"

#include <glib/gi18n.h>

#include "jobs/job.h"
#include "jobs/parallel.h"
#include "model/errors.h"

/* Lists the events, and returns the one to measure. NULL when nothing was read. */
static const DgSharedEvent *
choose_event (DgHistoryResult *result)
{
  g_autofree const DgComparison **profiles =
      g_new (const DgComparison *, result->state->entries->len);
  guint32 n_profiles = 0;
  for (guint32 i = 0; i < result->state->entries->len; i++)
    if (result->members[i].alone != NULL)
      profiles[n_profiles++] = result->members[i].alone;
  result->events = dg_history_events_list (profiles, n_profiles);

  const DgHistoryEvent *chosen = NULL;
  if (result->state->event != NULL)
    chosen = dg_history_events_find (result->events, profiles, n_profiles, result->state->event);
  if (chosen == NULL)
    {
      g_clear_pointer (&result->state->event, g_free);
      chosen = dg_history_events_get_default (result->events);
    }
  return chosen != NULL ? chosen->event : NULL;
}

/* Gives a point to each member that has @event, and returns their number. */
static guint32
place_members (DgHistoryResult *result, const DgSharedEvent *event)
{
  guint32 n_points = 0;
  result->entry_of_point = g_new (guint32, result->state->entries->len);
  result->point_labels = g_new (const char *, result->state->entries->len);
  for (guint32 i = 0; i < result->state->entries->len; i++)
    {
      DgHistoryMember *member = &result->members[i];
      if (member->alone == NULL)
        continue;
      if (event != NULL && dg_history_event_find_in (event, member->alone) != NULL)
        {
          member->point = n_points++;
          result->entry_of_point[member->point] = i;
          result->point_labels[member->point] = result->labels[i];
          continue;
        }
      g_autofree char *name =
          g_filename_display_name (dg_history_state_get_input (result->state, i)->paths[0]);
      g_set_error (&member->problem, DG_ERROR, DG_ERROR_NO_COMMON_EVENT,
                   _ ("%s: the profile lacks the event %s"), name,
                   event != NULL ? event->name : "");
    }
  return n_points;
}

typedef struct
{
  DgHistoryResult *result;
  DgLinks *earlier;
  DgProgress *progress;
} Linker;

static const DgComparison *
get_profile (const DgHistoryResult *result, guint32 point)
{
  return result->members[result->entry_of_point[point]].alone;
}

static void
link_to_next (guint32 point, gpointer data)
{
  const Linker *linker = data;
  dg_links_get (linker->result->links, linker->earlier, get_profile (linker->result, point),
                get_profile (linker->result, point + 1));
  dg_progress_advance (linker->progress, 1);
}

static void
note_warnings (DgHistoryResult *result, guint32 point, const DgLink *link)
{
  const DgProfile *profile = dg_comparison_get_profile (get_profile (result, point), DG_BEFORE);
  dg_warnings_append (&result->notes, &profile->warnings);
  for (guint i = 0; link != NULL && i < link->warnings.n_messages; i++)
    dg_warnings_add (&result->notes, "%s → %s: %s", result->point_labels[point - 1],
                     result->point_labels[point], link->warnings.messages[i]);
}

static gboolean
measure (Linker *linker, const DgSharedEvent *event, guint32 n_points, GCancellable *cancellable,
         GError **error)
{
  DgHistoryResult *result = linker->result;
  dg_progress_set_stage (linker->progress, DG_STAGE_COMPARING);
  if (!dg_run_in_parallel (n_points - 1, DG_ALL_THREADS, link_to_next, linker, cancellable, error))
    return FALSE;

  result->history = dg_history_new (event, n_points);
  g_autoptr (DgChain) chain = dg_chain_new (result->links, linker->earlier);
  for (guint32 point = 0; point < n_points; point++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      const DgChainStep step = dg_chain_append (chain, get_profile (result, point));
      if (!dg_history_append (result->history, step, get_profile (result, point), error))
        return FALSE;
      note_warnings (result, point, step.link);
    }
  dg_history_finish (result->history);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

DgHistoryResult *
dg_history_job_run (const DgHistoryState *state, const DgHistoryOptions *options,
                    DgProgress *progress, GCancellable *cancellable, GError **error)
{
  const DgHistoryOptions defaults = { 0 };
  if (options == NULL)
    options = &defaults;

  g_autoptr (DgHistoryResult) result = g_atomic_rc_box_new0 (DgHistoryResult);
  if (!dg_history_load (result, state, options, progress, cancellable, error))
    return NULL;
  result->labels = dg_history_state_make_labels (result->state);
  result->links = dg_links_new (&state->match, cancellable);

  const DgSharedEvent *event = choose_event (result);
  const guint32 n_points = place_members (result, event);
  Linker linker = { result, options->earlier != NULL ? options->earlier->links : NULL, progress };
  if (n_points > 0 && !measure (&linker, event, n_points, cancellable, error))
    return NULL;
  result->function = DG_TOTAL;
  if (state->function != NULL && result->history != NULL)
    result->function = dg_history_find_function (result->history, state->function, NULL);
  return g_steal_pointer (&result);
}

typedef struct
{
  DgHistoryState *state;
  DgHistoryOptions options;
  DgProgress *progress;
} Input;

static void
free_input (gpointer data)
{
  Input *input = data;
  dg_history_state_free (input->state);
  if (input->options.earlier != NULL)
    dg_history_result_unref ((DgHistoryResult *) input->options.earlier);
  g_strfreev (input->options.busy);
  dg_progress_unref (input->progress);
  g_free (input);
}

static gpointer
run_input (gpointer data, GCancellable *cancellable, GError **error)
{
  const Input *input = data;
  return dg_history_job_run (input->state, &input->options, input->progress, cancellable, error);
}

void
dg_history_job_start (const DgHistoryState *state, const DgHistoryOptions *options,
                      DgProgress *progress, GCancellable *cancellable, GAsyncReadyCallback callback,
                      gpointer user_data)
{
  Input *input = g_new (Input, 1);
  *input = (Input){ dg_history_state_copy (state), *options, dg_progress_ref (progress) };
  input->options.busy = g_strdupv (options->busy);
  if (options->earlier != NULL)
    dg_history_result_ref (options->earlier);
  dg_job_start (run_input, input, free_input, (GDestroyNotify) dg_history_result_unref, cancellable,
                callback, user_data);
}
