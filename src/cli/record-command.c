/* "record": runs two commands under Callgrind, and goes on as "diff". */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/signal-watch.h"
#include "cli/terminal.h"
#include "jobs/record/record-job.h"

typedef struct
{
  DgRecordPlan *plan;
  char *side_options[DG_N_SIDES];
  char *recorder;
  int n_runs;
  gboolean quiet;
} Recording;

static void
on_run (guint index, gpointer data)
{
  const Recording *recording = data;
  const DgRecordRun *run = dg_record_plan_get_run (recording->plan, index);
  if (!recording->quiet)
    dg_terminal_say (_ ("Recording %s: %s"), run->title, run->command);
}

/* Standard output is the report's. */
static void
on_output (const char *bytes, gsize length, gpointer data)
{
  if (!((const Recording *) data)->quiet)
    dg_terminal_relay (bytes, length, NULL);
}

static gboolean
complete_plan (const DgCli *cli, Recording *recording, GError **error)
{
  DgRecordPlan *plan = recording->plan;
  const gboolean has_options =
      recording->side_options[DG_BEFORE] != NULL || recording->side_options[DG_AFTER] != NULL;
  if (cli->n_operands != (has_options ? 1 : DG_N_SIDES))
    return dg_cli_fail (error, _ ("“record” takes two commands, or one with --before and --after; "
                                  "put each command in quotation marks"));
  if (recording->n_runs < 1 || recording->n_runs > DG_MOST_RECORDED_RUNS)
    return dg_cli_fail (error, _ ("--runs takes a number from 1 to %d"), DG_MOST_RECORDED_RUNS);

  if (recording->recorder != NULL &&
      !dg_recorder_parse (recording->recorder, &plan->recorder, error))
    return FALSE;
  plan->dump_instructions |= cli->request->match.inlined && plan->recorder == DG_RECORDER_CALLGRIND;
  if (plan->profile_folder == NULL)
    dg_record_plan_name_folder (plan, ".", "deltagrind-");
  return dg_record_plan_add_sides (plan, has_options ? cli->operands[0] : NULL,
                                   has_options ? recording->side_options : cli->operands,
                                   (guint) recording->n_runs, error);
}

static gboolean
record_sides (DgCli *cli, gpointer data, GError **error)
{
  Recording *recording = data;
  if (!complete_plan (cli, recording, error))
    return FALSE;

  const DgRecordObserver observer = { on_run, on_output, recording };
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  /* The programs are in a process group of their own, so the terminal's signals miss them. */
  DgSignalWatch *watch = dg_signal_watch_new (cancellable);
  const gboolean recorded = dg_record_job_run (recording->plan, &observer, cancellable, error);
  dg_signal_watch_free (watch);
  dg_terminal_end_line ();
  if (!recorded && g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_clear_error (error);
      return dg_cli_fail (error, _ ("The recording was stopped"));
    }
  if (!recorded)
    return FALSE;

  dg_terminal_say (_ ("The profiles are kept in %s"), recording->plan->profile_folder);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_record_plan_fill_input (recording->plan, side, &cli->request->inputs[side]);
  return TRUE;
}

DgExit
dg_record_command (char **args, GError **error)
{
  g_autoptr (DgRecordPlan) plan = dg_record_plan_new ();
  Recording recording = { .plan = plan, .n_runs = 1 };
  g_autoptr (DgCli) cli = dg_cli_new (
      _ ("record 'BEFORE-COMMAND' 'AFTER-COMMAND'"),
      _ ("Runs two commands under Callgrind, keeps the profiles and compares them. It also takes\n"
         "  --before=OPTIONS --after=OPTIONS 'COMMAND'   one command with two sets of options"),
      DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_INLINED | DG_CLI_TABLE, DG_ALL_FORMATS);
  const GOptionEntry entries[] = {
    { "before", 0, 0, G_OPTION_ARG_FILENAME, &recording.side_options[DG_BEFORE],
      N_ ("Before’s options: they go at the command’s end, or replace its {}"), N_ ("OPTIONS") },
    { "after", 0, 0, G_OPTION_ARG_FILENAME, &recording.side_options[DG_AFTER],
      N_ ("After’s options"), N_ ("OPTIONS") },
    { "cache", 0, 0, G_OPTION_ARG_NONE, &plan->simulate_cache,
      N_ ("Simulate caches and branches too"), NULL },
    { "dump-instr", 0, 0, G_OPTION_ARG_NONE, &plan->dump_instructions,
      N_ ("Record the costs of machine code too"), NULL },
    { "recorder", 0, 0, G_OPTION_ARG_FILENAME, &recording.recorder,
      N_ ("Count instructions, sample the time, or count allocations"), "callgrind|perf|dhat" },
    { "inside", 0, 0, G_OPTION_ARG_FILENAME, &plan->function,
      N_ ("Collect only inside this function"), N_ ("FUNCTION") },
    { "runs", 0, 0, G_OPTION_ARG_INT, &recording.n_runs,
      N_ ("Run each side this often, to measure the noise"), "N" },
    { "keep-in", 0, 0, G_OPTION_ARG_FILENAME, &plan->profile_folder,
      N_ ("Where the profiles go; default: ./deltagrind-DATE-TIME"), N_ ("DIR") },
    { "directory", 'C', 0, G_OPTION_ARG_FILENAME, &plan->working_folder,
      N_ ("Where the commands run"), N_ ("DIR") },
    { "no-children", 0, 0, G_OPTION_ARG_NONE, &plan->skip_children,
      N_ ("Leave out the processes that a command starts"), NULL },
    { "allow-failure", 0, 0, G_OPTION_ARG_NONE, &plan->allow_failure,
      N_ ("Go on when a command fails"), NULL },
    { "valgrind-option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &plan->valgrind_options,
      N_ ("Pass this option to Valgrind; repeatable"), N_ ("OPTION") },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &recording.quiet,
      N_ ("Hide the commands and their output"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, GETTEXT_PACKAGE);
  const DgExit status = dg_diff_command_run (cli, args, record_sides, &recording, error);
  g_free (recording.side_options[DG_BEFORE]);
  g_free (recording.side_options[DG_AFTER]);
  g_free (recording.recorder);
  return status;
}
