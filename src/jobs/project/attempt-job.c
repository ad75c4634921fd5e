#include "jobs/project/attempt-job.h"

#include <glib/gi18n.h>

#include "model/errors.h"
#include "report/history/trend.h"
#include "state/project/attempts.h"
#include "state/project/project-cache.h"
#include "tools/files.h"

void
dg_attempt_result_free (DgAttemptResult *result)
{
  dg_history_result_unref (result->history);
  g_free (result);
}

/* HEAD, if there are no attempts yet and it runs. A new benchmark may well not. */
static gboolean
record_start (DgSession *session, const DgBenchmark *benchmark, DgCommit **start, GError **error)
{
  g_autoptr (DgAttempts) attempts = dg_attempts_load (session->project, error);
  if (attempts == NULL || attempts->commits->len > 0)
    return attempts != NULL;
  g_autoptr (DgCommit) head = dg_session_find_commit (session, "HEAD", error);
  g_autoptr (GError) cause = NULL;
  g_auto (DgInput) input = { 0 };
  if (head == NULL)
    return FALSE;
  if (dg_session_record (session, head, benchmark, &input, &cause))
    *start = g_steal_pointer (&head);
  else if (cause->domain == DG_REVISION_ERROR)
    dg_observer_say (&session->observer, _ ("Skipped %s"), cause->message);
  else
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  return TRUE;
}

static DgAttempts *
append (DgSession *session, const DgCommit *start, const DgCommit *snapshot, const char *name,
        gboolean *is_repeated, GError **error)
{
  g_auto (DgFileLock) lock = dg_session_lock (session, error);
  g_autoptr (DgAttempts) attempts = lock >= 0 ? dg_attempts_load (session->project, error) : NULL;
  if (attempts == NULL)
    return NULL;
  GPtrArray *commits = attempts->commits;
  if (commits->len == 0 && start != NULL)
    g_ptr_array_add (commits, dg_commit_ref (start));
  const DgCommit *last = commits->len > 0 ? commits->pdata[commits->len - 1] : NULL;
  *is_repeated = last != NULL && g_str_equal (last->tree, snapshot->tree) &&
                 (last->is_snapshot || name == NULL);
  if (!*is_repeated)
    g_ptr_array_add (commits, dg_commit_ref (snapshot));
  g_autofree char *numbered = g_strdup_printf (
      _ ("Attempt %u"), commits->len - !((const DgCommit *) commits->pdata[0])->is_snapshot);
  if (name != NULL || !*is_repeated)
    dg_attempts_rename (attempts, commits->len - 1, name != NULL ? name : numbered);
  return dg_attempts_save (attempts, session->project, error) ? g_steal_pointer (&attempts) : NULL;
}

DgAttemptResult *
dg_attempt_job_run (DgSession *session, const DgSeriesGoal *goal, const char *name, GError **error)
{
  g_autoptr (DgCommit) snapshot = dg_session_find_commit (session, NULL, error);
  g_autoptr (DgCommit) start = NULL;
  g_auto (DgInput) input = { 0 };
  gboolean is_repeated;
  if (snapshot == NULL || !record_start (session, goal->benchmark, &start, error) ||
      !dg_session_record (session, snapshot, goal->benchmark, &input, error))
    return NULL;
  g_autoptr (DgAttempts) attempts = append (
      session, start, snapshot, name != NULL && *name != '\0' ? name : NULL, &is_repeated, error);
  if (attempts == NULL)
    return NULL;

  g_autoptr (DgSeries) series = dg_series_new (session, goal, attempts->commits);
  const guint32 last = attempts->commits->len - 1, previous = MAX (last, 1) - 1;
  series->baseline = attempts->baseline;
  if (!dg_series_record (series, series->baseline, FALSE, error) ||
      !dg_series_record (series, previous, FALSE, error) ||
      !dg_series_record (series, last, FALSE, error) || !dg_series_measure (series, error))
    return NULL;
  const DgAttemptResult result = { dg_history_result_ref (series->result),
                                   dg_series_get_point (series, series->baseline),
                                   dg_series_get_point (series, previous), is_repeated };
  return g_memdup2 (&result, sizeof result);
}

/* @format takes the other's name and the change. */
static void
add_standing (GStrvBuilder *lines, const char *format, const DgTrend *trend, guint32 other)
{
  g_autofree char *change = dg_trend_describe_change (trend, other, trend->history->n_points - 1);
  g_autofree char *line = g_strdup_printf (format, trend->labels[other], change);
  g_strv_builder_add (lines, line);
}

GStrv
dg_attempt_result_describe (const DgAttemptResult *result, DgTextStyle style)
{
  const DgHistoryResult *history = result->history;
  const DgTrend trend = { history->history, history->point_labels, history->function,
                          history->state->metric, style };
  const guint32 last = trend.history->n_points - 1;
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  g_autofree char *heading =
      g_strdup_printf (result->is_repeated ? _ ("Nothing has changed since %s: %s") : "%s: %s",
                       trend.labels[last], dg_trend_format_cost (&trend, last).text);
  g_strv_builder_add (lines, heading);
  if (result->previous != last && result->previous != result->baseline)
    add_standing (lines, _ ("Against the previous attempt, %s: %s"), &trend, result->previous);
  if (result->baseline != last)
    add_standing (lines, _ ("Against the baseline, %s: %s"), &trend, result->baseline);
  else
    g_strv_builder_add (lines, _ ("This is the baseline."));
  return g_strv_builder_end (lines);
}

DgHistoryResult *
dg_attempts_job_run (DgSession *session, const DgSeriesGoal *goal, DgWarnings *skipped,
                     GError **error)
{
  g_autoptr (DgAttempts) attempts = dg_attempts_load (session->project, error);
  if (attempts != NULL && attempts->commits->len == 0)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                         _ ("The project has no attempts yet"));
  if (attempts == NULL || attempts->commits->len == 0)
    return NULL;
  g_autoptr (DgSeries) series = dg_series_new (session, goal, attempts->commits);
  series->baseline = attempts->baseline;
  for (guint32 i = 0; i < attempts->commits->len; i++)
    if (!dg_series_record (series, i, TRUE, error))
      return NULL;
  return dg_series_measure (series, error) ? dg_series_finish (series, skipped, error) : NULL;
}

gboolean
dg_attempts_job_amend (DgSession *session, const char *name, const char *new_name, GError **error)
{
  g_auto (DgFileLock) lock = dg_session_lock (session, error);
  g_autoptr (DgAttempts) attempts = lock >= 0 ? dg_attempts_load (session->project, error) : NULL;
  for (guint i = 0; attempts != NULL && i < attempts->commits->len; i++)
    {
      g_autofree char *own = dg_commit_dup_name (attempts->commits->pdata[i]);
      if (name != NULL && !g_str_equal (own, name))
        continue;
      if (new_name != NULL)
        dg_attempts_rename (attempts, i, new_name);
      else
        attempts->baseline = i;
    }
  return attempts != NULL && dg_attempts_save (attempts, session->project, error);
}

gboolean
dg_attempts_job_restart (DgSession *session, GError **error)
{
  g_auto (DgFileLock) lock = dg_session_lock (session, error);
  g_autofree char *path = dg_project_cache_dup_path (session->project, "attempts.ini");
  return lock >= 0 && dg_path_remove_all (path, error);
}
