#include "jobs/project/bisect-job.h"

#include "model/plain-text.h"
#include "tools/git-log.h"

/* Smaller steps, as a share of the whole change, are not listed. */
#define LISTED_SHARE 0.05

void
dg_bisect_result_free (DgBisectResult *result)
{
  dg_bisection_clear (&result->bisection);
  g_clear_pointer (&result->history, dg_history_result_unref);
  dg_request_free (result->request);
  g_free (result);
}

static gboolean
measure_ends (DgSeries *series, gboolean may_skip, GError **error)
{
  return dg_series_record (series, 0, may_skip, error) &&
         dg_series_record (series, series->commits->len - 1, may_skip, error) &&
         dg_series_measure (series, error);
}

static gboolean
search (DgSeries *series, GError **error)
{
  for (guint32 next;
       (next = dg_gaps_choose_for_bisection (series->probes, series->commits->len)) != DG_NO_ID;)
    if (!dg_series_record (series, next, TRUE, error) || !dg_series_measure (series, error))
      return FALSE;
  return TRUE;
}

/* Commits are bad from @first_bad on. */
static void
add_tries (DgBisection *bisection, const DgSeries *series, guint32 first_bad)
{
  for (guint32 i = 0; i < series->commits->len; i++)
    {
      const DgCommit *commit = series->commits->pdata[i];
      gboolean is_new = series->probes[i].state != DG_PROBE_UNTRIED;
      for (guint k = 0; is_new && k < bisection->tries->len; k++)
        is_new = !g_str_equal (g_array_index (bisection->tries, DgTry, k).commit->id, commit->id);
      if (!is_new)
        continue;
      DgTry try = { dg_commit_ref (commit), DG_VERDICT_SKIPPED, .cost = series->probes[i].cost,
                    .problem = g_strdup (series->problems[i]) };
      if (try.problem == NULL)
        {
          try.verdict = i < first_bad ? DG_VERDICT_GOOD : DG_VERDICT_BAD;
          try.total = series->result->history->points[dg_series_get_point (series, i)].total;
        }
      g_array_append_val (bisection->tries, try);
    }
}

/* Makes the step from @from to @to of @series the answer. */
static void
adopt (DgBisectResult *result, const DgSeries *series, guint32 from, guint32 to)
{
  DgBisection *bisection = &result->bisection;
  dg_commit_step_set (&bisection->shown, series->commits, series->probes, from, to);
  g_clear_pointer (&result->history, dg_history_result_unref);
  result->history = dg_history_result_ref (series->result);
  bisection->event = result->history->history->event;
  dg_request_free (result->request);
  result->request = dg_history_result_make_request (
      series->result, dg_series_get_point (series, from), dg_series_get_point (series, to));
  g_ptr_array_set_size (bisection->candidates, 0);
}

static void
adopt_gap (DgBisectResult *result, const DgSeries *series, DgGap gap)
{
  adopt (result, series, gap.from, gap.to);
  for (guint32 i = gap.from + 1; i <= gap.to; i++)
    g_ptr_array_add (result->bisection.candidates, dg_commit_ref (series->commits->pdata[i]));
}

static void
list_steps (DgBisection *bisection, const DgSeries *series)
{
  const double change = (double) ABS (dg_commit_step_get_delta (&bisection->whole));
  g_autoptr (GArray) gaps = dg_gaps_list (series->probes, series->commits->len);
  for (guint i = 0; i < gaps->len; i++)
    {
      const DgGap *gap = &g_array_index (gaps, DgGap, i);
      DgCommitStep step = { 0 };
      if ((double) ABS (gap->delta) < LISTED_SHARE * change)
        break;
      dg_commit_step_set (&step, series->commits, series->probes, gap->from, gap->to);
      g_array_append_val (bisection->steps, step);
    }
}

/* Looks for the step of a merge in the branch @parent. The merge keeps the blame unless one commit
 * there, or a stretch of skipped ones, holds most of it. */
static gboolean
search_branch (DgBisectResult *result, DgSession *session, const DgSeriesGoal *goal,
               const char *parent, GError **error)
{
  const DgCommitStep *merge = &result->bisection.shown;
  const DgCost delta = dg_commit_step_get_delta (merge);
  g_autoptr (DgCommit) tip = dg_session_find_commit (session, parent, NULL);
  /* An unrelated history, or one that a shallow clone has cut, has no line. */
  g_autoptr (GPtrArray) line = tip != NULL
                                   ? dg_git_list_line (session->project->checkout, merge->from, tip,
                                                       session->cancellable, NULL)
                                   : NULL;
  if (line == NULL || line->len < 2)
    return !g_cancellable_set_error_if_cancelled (session->cancellable, error);

  g_autoptr (DgSeries) series = dg_series_new (session, goal, line);
  const DgProbe *first = &series->probes[0], *last = &series->probes[line->len - 1];
  if (!measure_ends (series, TRUE, error))
    return FALSE;
  const gboolean has_step =
      first->state == DG_PROBE_MEASURED && last->state == DG_PROBE_MEASURED &&
      (goal->settings->function == NULL || series->result->function != DG_TOTAL) &&
      dg_delta_holds_most (dg_cost_delta (first->cost, last->cost), delta);
  if (has_step && !search (series, error))
    return FALSE;
  const DgGap gap = has_step ? dg_gaps_find_largest (series->probes, line->len) : (DgGap){ 0 };
  add_tries (&result->bisection, series, gap.to > 0 ? gap.to : line->len);
  if (dg_delta_holds_most (gap.delta, delta))
    adopt_gap (result, series, gap);
  return TRUE;
}

static gboolean
search_branches (DgBisectResult *result, DgSession *session, const DgSeriesGoal *goal,
                 GError **error)
{
  const DgCommitStep *step = &result->bisection.shown;
  for (gboolean goes_on = TRUE; goes_on && result->bisection.candidates->len == 1;)
    {
      g_autoptr (DgCommit) merge = dg_commit_ref (step->to);
      for (char **parent = merge->parents; *parent != NULL && step->to == merge; parent++)
        if (!g_str_equal (*parent, step->from->id) &&
            !search_branch (result, session, goal, *parent, error))
          return FALSE;
      goes_on = step->to != merge;
    }
  return TRUE;
}

static DgBisectionOutcome
judge (const DgBisection *bisection, const DgSeries *series)
{
  const DgCost change = dg_commit_step_get_delta (&bisection->whole);
  if (ABS (change) <=
      MAX (series->probes[0].margin, series->probes[series->commits->len - 1].margin))
    return DG_BISECTION_NO_CHANGE;
  if (bisection->candidates->len == 0 ||
      !dg_delta_holds_most (dg_commit_step_get_delta (&bisection->shown), change))
    return DG_BISECTION_SPREAD;
  return bisection->candidates->len == 1 ? DG_BISECTION_FOUND : DG_BISECTION_HIDDEN;
}

DgBisectResult *
dg_bisect_job_run (DgSession *session, const DgSeriesGoal *goal, const char *good, const char *bad,
                   GError **error)
{
  const char *function = goal->settings->function;
  g_autoptr (GPtrArray) line = dg_session_list_range (session, good, bad, error);
  g_autoptr (DgSeries) series = line != NULL ? dg_series_new (session, goal, line) : NULL;
  if (series == NULL || !measure_ends (series, FALSE, error) ||
      (function != NULL &&
       dg_history_find_function (series->result->history, function, error) == DG_NO_ID) ||
      !search (series, error))
    return NULL;

  g_autoptr (DgBisectResult) result = g_new0 (DgBisectResult, 1);
  DgBisection *bisection = &result->bisection;
  dg_bisection_init (bisection);
  bisection->function = function != NULL ? dg_plain_text (function, DG_QUOTED_CHARS) : NULL;
  dg_commit_step_set (&bisection->whole, line, series->probes, 0, line->len - 1);
  list_steps (bisection, series);
  const DgGap gap = dg_gaps_find_largest (series->probes, line->len);
  add_tries (bisection, series, gap.to > 0 ? gap.to : line->len);
  if (gap.to > 0 && gap.next == DG_NO_ID)
    adopt_gap (result, series, gap);
  else
    adopt (result, series, 0, line->len - 1);
  if (!search_branches (result, session, goal, error))
    return NULL;
  bisection->outcome = judge (bisection, series);
  return g_steal_pointer (&result);
}
