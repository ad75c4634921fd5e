#include "app/project/project-task.h"

#include <glib/gi18n.h>

#include "jobs/project/attempt-job.h"
#include "jobs/project/bisect-job.h"
#include "report/history/bisection-text.h"
#include "state/project/project-cache.h"

typedef struct
{
  const DgProjectTask *task;
  DgSession *session;
  DgSeriesGoal goal;
  DgTaskOutcome *outcome;
  /* These go into the outcome. */
  GStrvBuilder *lines;
  DgWarnings skipped;
} Work;

static void
on_status (const char *status, gpointer recording)
{
  g_autofree char *line = g_strdup_printf ("# %s\n", status);
  dg_recording_begin_step (recording, status, -1, NULL);
  dg_recording_add_output (line, strlen (line), recording);
}

static void
on_history (const DgHistoryResult *result, gpointer recording)
{
  const DgProjectTask *task = dg_recording_get_input (recording);
  g_async_queue_push (task->histories, dg_history_state_copy (result->state));
}

/* Takes @result, which may be NULL. */
static gboolean
take_history (Work *work, DgHistoryResult *result)
{
  if (result == NULL)
    return FALSE;
  work->outcome->history = dg_history_state_copy (result->state);
  dg_history_result_unref (result);
  return TRUE;
}

static gboolean
compare (Work *work, GError **error)
{
  char *const *revisions = work->task->revisions;
  DgCommit *commits[DG_N_SIDES];
  if (!dg_session_find_sides (work->session, revisions[DG_BEFORE], revisions[DG_AFTER], commits,
                              error))
    return FALSE;
  g_autoptr (DgCommit) before = commits[DG_BEFORE];
  g_autoptr (DgCommit) after = commits[DG_AFTER];
  DgRequest *request = work->outcome->request = dg_request_new (NULL, NULL);
  if (!dg_session_compare (work->session, commits, work->goal.benchmark, request, error))
    return FALSE;

  work->outcome->history = dg_history_state_copy (work->goal.settings);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      DgInput *input = &request->inputs[side];
      /* A branch moves on, so the id stays beside its name. */
      if (revisions[side] != NULL && !g_str_has_prefix (commits[side]->id, revisions[side]))
        {
          g_autofree char *id = input->title;
          input->title = g_strdup_printf ("%s (%s)", revisions[side], id);
        }
      dg_history_state_append (work->outcome->history, input, NULL);
    }
  g_autofree char *heading = g_strdup_printf (_ ("%s → %s"), request->inputs[DG_BEFORE].title,
                                              request->inputs[DG_AFTER].title);
  g_strv_builder_add (work->lines, heading);
  if (g_str_equal (before->tree, after->tree))
    g_strv_builder_add (work->lines, _ ("Both revisions have the same files."));
  return TRUE;
}

static gboolean
bisect (Work *work, GError **error)
{
  char *const *revisions = work->task->revisions;
  g_autoptr (DgBisectResult) result = dg_bisect_job_run (
      work->session, &work->goal, revisions[DG_BEFORE], revisions[DG_AFTER], error);
  if (result == NULL)
    return FALSE;
  g_auto (GStrv) lines = dg_bisection_describe (&result->bisection, work->task->style);
  g_strv_builder_addv (work->lines, (const char **) lines);
  work->outcome->request = dg_request_copy (result->request);
  return take_history (work, dg_history_result_ref (result->history));
}

static gboolean
chart (Work *work, GError **error)
{
  char *const *revisions = work->task->revisions;
  g_autofree char *range = g_strjoin ("..", revisions[DG_BEFORE], revisions[DG_AFTER], NULL);
  if (!take_history (work, dg_revisions_job_run (work->session, &work->goal, range,
                                                 DG_DEFAULT_HISTORY_POINTS, &work->skipped, error)))
    return FALSE;
  const guint n_points = work->outcome->history->entries->len;
  g_autofree char *heading = g_strdup_printf (
      ngettext ("Recorded %u revision", "Recorded %u revisions", n_points), n_points);
  g_strv_builder_add (work->lines, heading);
  return TRUE;
}

static gboolean
attempt (Work *work, GError **error)
{
  g_autoptr (DgAttemptResult) result = dg_attempt_job_run (work->session, &work->goal, NULL, error);
  if (result == NULL)
    return FALSE;
  g_auto (GStrv) lines = dg_attempt_result_describe (result, work->task->style);
  g_strv_builder_addv (work->lines, (const char **) lines);
  work->outcome->request = dg_history_result_make_request (result->history, result->previous,
                                                           result->history->history->n_points - 1);
  return take_history (work,
                       dg_attempts_job_run (work->session, &work->goal, &work->skipped, error));
}

static gboolean
carry_out (Work *work, GError **error)
{
  const DgProjectTask *task = work->task;
  if (task->kind == DG_TASK_CLEAR)
    {
      g_strv_builder_add (work->lines, _ ("The recordings are deleted"));
      return dg_project_cache_clear (task->project, work->session->cancellable, error);
    }
  if (!dg_project_trust (task->project, error) ||
      (task->kind == DG_TASK_RESTART && !dg_attempts_job_restart (work->session, error)))
    return FALSE;
  work->goal = (DgSeriesGoal){ task->project->benchmarks->pdata[task->benchmark], task->settings };
  return task->kind == DG_TASK_COMPARE  ? compare (work, error)
         : task->kind == DG_TASK_BISECT ? bisect (work, error)
         : task->kind == DG_TASK_CHART  ? chart (work, error)
                                        : attempt (work, error);
}

static void
free_outcome (gpointer data)
{
  g_autofree DgTaskOutcome *outcome = data;
  g_strfreev (outcome->lines);
  g_clear_pointer (&outcome->history, dg_history_state_free);
  dg_request_free (outcome->request);
}

static gpointer
run (gpointer input, DgRecording *recording, GCancellable *cancellable, GError **error)
{
  const DgProjectTask *task = input;
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  /* An attempt measures three of its points first, which are not worth a chart. */
  const gboolean grows = task->kind == DG_TASK_BISECT || task->kind == DG_TASK_CHART;
  const DgProjectObserver observer = { on_status, dg_recording_add_output,
                                       grows ? on_history : NULL, recording };
  g_autoptr (DgSession) session = dg_session_new (task->project, &observer, cancellable);
  Work work = { task, session, .outcome = g_new0 (DgTaskOutcome, 1), .lines = lines };
  const gboolean is_done = carry_out (&work, error);

  for (guint i = 0; i < work.skipped.n_messages; i++)
    g_strv_builder_add (lines, work.skipped.messages[i]);
  dg_warnings_clear (&work.skipped);
  work.outcome->lines = g_strv_builder_end (lines);
  /* The tab has room for the first few only. */
  for (char **line = work.outcome->lines; is_done && *line != NULL; line++)
    on_status (*line, recording);
  if (!is_done)
    g_clear_pointer (&work.outcome, free_outcome);
  return work.outcome;
}

static void
free_task (gpointer data)
{
  g_autofree DgProjectTask *task = data;
  dg_project_free (task->project);
  g_free (task->revisions[DG_BEFORE]);
  g_free (task->revisions[DG_AFTER]);
  dg_history_state_free (task->settings);
  g_async_queue_unref (task->histories);
}

const DgRecordingJob dg_project_task_job = { run, free_task, free_outcome };
