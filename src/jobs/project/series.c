#include "jobs/project/series.h"

#include <glib/gi18n.h>

#include "jobs/history/history-job.h"
#include "model/errors.h"
#include "tools/git-log.h"

DgSeries *
dg_series_new (DgSession *session, const DgSeriesGoal *goal, GPtrArray *commits)
{
  DgSeries *series = g_new (DgSeries, 1);
  *series = (DgSeries){ session,
                        *goal,
                        g_ptr_array_ref (commits),
                        g_new0 (DgProbe, commits->len),
                        g_new0 (DgInput, commits->len),
                        g_new0 (char *, commits->len),
                        .baseline = DG_NO_ID };
  return series;
}

void
dg_series_free (DgSeries *series)
{
  for (guint i = 0; i < series->commits->len; i++)
    {
      dg_input_clear (&series->inputs[i]);
      g_free (series->problems[i]);
    }
  g_ptr_array_unref (series->commits);
  g_free (series->probes);
  g_free (series->inputs);
  g_free (series->problems);
  g_clear_pointer (&series->result, dg_history_result_unref);
  g_free (series);
}

gboolean
dg_series_record (DgSeries *series, guint32 index, gboolean may_skip, GError **error)
{
  g_autoptr (GError) cause = NULL;
  if (dg_session_record (series->session, series->commits->pdata[index], series->goal.benchmark,
                         &series->inputs[index], &cause))
    {
      series->probes[index].state = DG_PROBE_MEASURED;
      return TRUE;
    }
  if (!may_skip || cause->domain != DG_REVISION_ERROR)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  series->probes[index].state = DG_PROBE_SKIPPED;
  series->problems[index] = g_strdup (cause->message);
  dg_observer_say (&series->session->observer, _ ("Skipped %s"), cause->message);
  return TRUE;
}

static DgHistoryState *
make_state (const DgSeries *series)
{
  DgHistoryState *state = dg_history_state_copy (series->goal.settings);
  g_array_set_size (state->entries, 0);
  for (guint i = 0; i < series->commits->len; i++)
    if (series->probes[i].state == DG_PROBE_MEASURED)
      dg_history_state_append (state, &series->inputs[i], NULL);
  if (series->baseline != DG_NO_ID)
    dg_input_set (&state->baseline, &series->inputs[series->baseline]);
  return state;
}

gboolean
dg_series_measure (DgSeries *series, GError **error)
{
  const DgSession *session = series->session;
  g_autoptr (DgHistoryState) state = make_state (series);
  if (state->entries->len == 0)
    return TRUE;
  const DgHistoryOptions options = { .earlier = series->result };
  g_autoptr (DgHistoryResult) result =
      dg_history_job_run (state, &options, NULL, session->cancellable, error);
  if (result == NULL || !dg_history_result_check (result, state, error))
    return FALSE;

  for (guint32 i = 0, point = 0; i < series->commits->len; i++)
    if (series->probes[i].state == DG_PROBE_MEASURED)
      {
        DgProbe *probe = &series->probes[i];
        probe->cost = dg_history_get_cost (result->history, result->function, state->metric, point);
        probe->margin =
            dg_history_get_margin (result->history, result->function, state->metric, point++);
      }
  g_clear_pointer (&series->result, dg_history_result_unref);
  series->result = g_steal_pointer (&result);
  if (session->observer.on_history != NULL)
    session->observer.on_history (series->result, session->observer.user_data);
  return TRUE;
}

guint32
dg_series_get_point (const DgSeries *series, guint32 index)
{
  guint32 point = 0;
  for (guint32 i = 0; i < index; i++)
    point += series->probes[i].state == DG_PROBE_MEASURED;
  return point;
}

DgHistoryResult *
dg_series_finish (const DgSeries *series, DgWarnings *skipped, GError **error)
{
  if (series->result == NULL)
    {
      g_set_error_literal (error, DG_REVISION_ERROR, DG_REVISION_ERROR_BUILD,
                           series->problems[series->commits->len - 1]);
      return NULL;
    }
  for (guint i = 0; i < series->commits->len; i++)
    if (series->problems[i] != NULL)
      dg_warnings_add (skipped, _ ("Skipped %s"), series->problems[i]);
  return dg_history_result_ref (series->result);
}

GPtrArray *
dg_session_list_range (DgSession *session, const char *range, const char *last, GError **error)
{
  g_autofree char *first = NULL;
  g_autofree char *end = NULL;
  gboolean from_base;
  const gboolean names_end = dg_git_split_range (range, &first, &end, &from_base) && end != NULL;
  DgCommit *ends[DG_N_SIDES];
  if (!dg_session_find_sides (session, range, last != NULL || names_end ? last : "HEAD", ends,
                              error))
    return NULL;
  g_autoptr (DgCommit) older = ends[DG_BEFORE];
  g_autoptr (DgCommit) newer = ends[DG_AFTER];
  g_autoptr (GPtrArray) line =
      dg_git_list_line (session->project->checkout, older, newer, session->cancellable, error);
  if (line != NULL && line->len < 2)
    {
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("%.8s has no commit that %.8s lacks; name the older revision first"),
                   newer->id, older->id);
      return NULL;
    }
  if (line != NULL && !g_str_equal (((DgCommit *) line->pdata[0])->id, older->id))
    dg_observer_say (&session->observer,
                     _ ("%.8s is on another branch, so their merge base stands for it"), older->id);
  return g_steal_pointer (&line);
}

DgHistoryResult *
dg_revisions_job_run (DgSession *session, const DgSeriesGoal *goal, const char *range,
                      guint32 n_points, DgWarnings *skipped, GError **error)
{
  g_autoptr (GPtrArray) commits = dg_session_list_range (session, range, NULL, error);
  if (commits == NULL)
    return NULL;
  g_autoptr (DgSeries) series = dg_series_new (session, goal, commits);
  for (guint32 next; (next = dg_gaps_choose_for_history (series->probes, commits->len,
                                                         MAX (n_points, 2))) != DG_NO_ID;)
    if (!dg_series_record (series, next, TRUE, error) || !dg_series_measure (series, error))
      return NULL;
  return dg_series_finish (series, skipped, error);
}
