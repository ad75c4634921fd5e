/* "bisect": finds the commit, and goes on as "diff" of its step. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/project-options.h"
#include "jobs/project/bisect-job.h"
#include "report/history/bisection-text.h"
#include "writers/project-json.h"

typedef struct
{
  DgProjectOptions options;
  char *function;
  DgBisectResult *result;
} Bisecting;

static void
write_bisection (DgJson *json, gconstpointer bisection)
{
  dg_json_bisection (json, bisection);
}

static gboolean
find_step (DgCli *cli, gpointer data, GError **error)
{
  Bisecting *bisecting = data;
  DgProjectOptions *options = &bisecting->options;
  if (cli->n_operands < 1 || cli->n_operands > DG_N_SIDES)
    return dg_cli_fail (error, _ ("“bisect” takes the good revision, and then the bad one unless "
                                  "that is HEAD"));
  g_autoptr (DgHistoryState) settings = dg_history_state_new ();
  settings->function = g_strdup (bisecting->function);
  settings->metric = bisecting->function != NULL ? DG_INCLUSIVE : DG_SELF;
  DgSeriesGoal goal;
  if (dg_project_options_start_series (options, cli, settings, &goal, error))
    bisecting->result =
        dg_bisect_job_run (options->session, &goal, cli->operands[0], cli->operands[1], error);
  const DgBisectResult *result = bisecting->result;
  if (!dg_project_options_finish (options, result != NULL, error) || result == NULL)
    return FALSE;

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_input_set (&cli->request->inputs[side], &result->request->inputs[side]);
  cli->preface = (DgPreface){ dg_bisection_describe (&result->bisection, cli->style),
                              write_bisection, &result->bisection };
  return TRUE;
}

DgExit
dg_bisect_command (char **args, GError **error)
{
  Bisecting bisecting = { 0 };
  g_autoptr (DgCli) cli = dg_cli_new (
      _ ("bisect GOOD [BAD]"),
      _ ("Finds the commit with the largest step between two git revisions, and explains it."),
      DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_INLINED | DG_CLI_TABLE, DG_ALL_FORMATS);
  const GOptionEntry entries[] = {
    { "follow", 0, 0, G_OPTION_ARG_FILENAME, &bisecting.function,
      N_ ("Look for the step in this function’s inclusive cost"), N_ ("FUNCTION") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, GETTEXT_PACKAGE);
  dg_project_options_add (&bisecting.options, cli);
  DgExit status = dg_diff_command_run (cli, args, find_step, &bisecting, error);
  if (status == DG_EXIT_DONE && bisecting.result->bisection.candidates->len != 1)
    status = DG_EXIT_NOT_FOUND;
  dg_project_options_clear (&bisecting.options);
  g_free (bisecting.function);
  g_clear_pointer (&bisecting.result, dg_bisect_result_free);
  return status;
}
