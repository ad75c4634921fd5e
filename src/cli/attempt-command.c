/* "attempt": records the working tree, and goes on as "diff" against the previous attempt. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/project-options.h"
#include "jobs/project/attempt-job.h"
#include "writers/json-writer.h"

typedef struct
{
  DgProjectOptions options;
  gboolean restart;
  gboolean pin;
  DgAttemptResult *result;
} Attempting;

static void
write_other (DgJson *json, const char *key, const DgHistoryResult *result, guint32 point)
{
  const DgHistory *history = result->history;
  const guint32 last = history->n_points - 1;
  dg_json_begin_object (json, key);
  dg_json_string (json, "name", result->point_labels[point]);
  dg_json_int (json, "total", history->points[point].total);
  dg_json_int (json, "delta",
               dg_cost_delta (history->points[point].total, history->points[last].total));
  dg_json_bool (json, "within_noise",
                dg_history_is_noise (history, DG_TOTAL, DG_SELF, point, last));
  dg_json_end_object (json);
}

static void
write_attempt (DgJson *json, gconstpointer data)
{
  const DgAttemptResult *result = data;
  const guint32 last = result->history->history->n_points - 1;
  dg_json_begin_object (json, "attempt");
  dg_json_string (json, "name", result->history->point_labels[last]);
  dg_json_bool (json, "repeated", result->is_repeated);
  write_other (json, "previous", result->history, result->previous);
  write_other (json, "baseline", result->history, result->baseline);
  dg_json_end_object (json);
}

static gboolean
record (DgCli *cli, Attempting *attempting, GError **error)
{
  DgProjectOptions *options = &attempting->options;
  g_autoptr (DgHistoryState) settings = dg_history_state_new ();
  DgSeriesGoal goal;
  if (!dg_project_options_start_series (options, cli, settings, &goal, error) ||
      (attempting->restart && !dg_attempts_job_restart (options->session, error)))
    return FALSE;
  attempting->result = dg_attempt_job_run (options->session, &goal, cli->operands[0], error);
  return attempting->result != NULL &&
         (!attempting->pin || dg_attempts_job_amend (options->session, NULL, NULL, error));
}

static gboolean
record_attempt (DgCli *cli, gpointer data, GError **error)
{
  Attempting *attempting = data;
  if (cli->n_operands > 1)
    return dg_cli_fail (error, _ ("“attempt” takes one name; put it in quotation marks"));
  if (!dg_project_options_finish (&attempting->options, record (cli, attempting, error), error))
    return FALSE;
  const DgAttemptResult *result = attempting->result;
  const guint32 points[] = { result->previous, result->history->history->n_points - 1 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_input_set (&cli->request->inputs[side],
                  dg_history_result_get_input (result->history, points[side]));
  cli->preface =
      (DgPreface){ dg_attempt_result_describe (result, cli->style), write_attempt, result };
  return TRUE;
}

DgExit
dg_attempt_command (char **args, GError **error)
{
  Attempting attempting = { 0 };
  g_autoptr (DgCli) cli = dg_cli_new (
      _ ("attempt [NAME]"),
      _ ("Records the working tree, and says how it stands against the previous attempt and the\n"
         "baseline. “history --attempts” shows them all."),
      DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_INLINED | DG_CLI_TABLE, DG_ALL_FORMATS);
  const GOptionEntry entries[] = {
    { "pin", 0, 0, G_OPTION_ARG_NONE, &attempting.pin,
      N_ ("Make this attempt the baseline of later ones"), NULL },
    { "restart", 0, 0, G_OPTION_ARG_NONE, &attempting.restart,
      N_ ("Forget the attempts so far, and start from HEAD"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, GETTEXT_PACKAGE);
  dg_project_options_add (&attempting.options, cli);
  const DgExit status = dg_diff_command_run (cli, args, record_attempt, &attempting, error);
  dg_project_options_clear (&attempting.options);
  g_clear_pointer (&attempting.result, dg_attempt_result_free);
  return status;
}
