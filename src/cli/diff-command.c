/* "diff" and "show", which differ in little but their options. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/report-options.h"
#include "cli/source-options.h"
#include "cli/suite-report.h"
#include "cli/terminal.h"
#include "cli/text-writers.h"
#include "jobs/export/export-job.h"
#include "jobs/source/edit-job.h"
#include "readers/profile-folder.h"
#include "report/notes.h"
#include "state/suite/limits.h"
#include "state/suite/suite-plan.h"

static gboolean
write_text (const DgCli *cli, const DgCliReport *options, const DgDiff *diff, GError **error)
{
  g_autoptr (DgOutputFile) file =
      dg_output_file_open_for_comparison (cli->output, diff->comparison, error);
  if (file == NULL)
    return FALSE;
  const DgTextTarget target = dg_cli_get_text_target (cli, file);
  dg_text_report_write (diff, &options->report, &target);
  return dg_output_file_commit (file, error);
}

static gboolean
write_output (const DgCli *cli, const DgCliReport *options, const DgPictureOptions *picture,
              const DgDiff *diff, GError **error)
{
  if (cli->format == DG_FORMAT_TEXT)
    return write_text (cli, options, diff, error);
  if (dg_format_is_picture (cli->format))
    return dg_picture_options_write (picture, diff, cli, error);
  g_auto (DgWarnings) notes = { 0 };
  if (!dg_export_job_run (diff, cli->format, &options->report, cli->output, &notes, NULL, error))
    return FALSE;
  dg_terminal_warn (&notes);
  return TRUE;
}

static gboolean
check_gates (GPtrArray *gates, const DgDeltas *deltas, GError **error)
{
  for (guint i = 0; i < gates->len; i++)
    if (!dg_gate_check (g_ptr_array_index (gates, i), deltas, error))
      return FALSE;
  return TRUE;
}

static DgExit
announce_gates (const GPtrArray *gates, const DgDeltas *deltas)
{
  DgExit status = DG_EXIT_DONE;
  for (guint i = 0; i < gates->len; i++)
    {
      const DgGate *gate = g_ptr_array_index (gates, i);
      g_autofree char *text = dg_gate_describe (gate, deltas);
      dg_terminal_say ("%s", text);
      if (gate->outcome == DG_GATE_EXCEEDED)
        status = DG_EXIT_GATE_EXCEEDED;
    }
  return status;
}

DgExit
dg_diff_command_run (DgCli *cli, char **args, DgFindSidesFunc find_sides, gpointer data,
                     GError **error)
{
  const gboolean compares = find_sides != NULL;
  g_auto (DgCliReport) options = { 0 };
  g_auto (DgPictureOptions) picture = { 0 };
  g_auto (DgSourceOptions) sources = { 0 };
  dg_cli_report_init (&options, cli, compares);
  dg_source_options_add (&sources, cli->context, compares);
  dg_picture_options_init (&picture, cli);
  if (!dg_cli_parse (cli, args, error) || !dg_cli_report_settle (&options, cli, error))
    return DG_EXIT_FAILED;
  if (picture.given != NULL && !dg_format_is_picture (cli->format))
    return dg_cli_refuse (error, _ ("%s is for pictures; add --output=FILE.png, .svg or .pdf"),
                          picture.given);
  if (!compares && cli->n_operands > 1)
    return dg_cli_refuse (error, _ ("“show” takes one profile; “diff” compares two"));
  if (compares ? !find_sides (cli, data, error) : !dg_cli_take_sides (cli, 0, error))
    return DG_EXIT_FAILED;
  const DgSourceLocations *locations = dg_source_options_settle (&sources, FALSE);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgSourceLocation *location = &locations->sides[side];
      options.report.source_folders[side] = location->folder;
      if (!dg_source_location_is_empty (location))
        dg_source_location_set (&cli->request->inputs[side].source, location->folder,
                                location->revision);
    }
  if (cli->plan != NULL)
    return dg_suite_report_run (cli, &options, error);
  if (cli->benchmark != NULL)
    {
      g_autoptr (GPtrArray) general = options.gates;
      options.report.gates = options.gates =
          dg_limits_list_gates (cli->limits, general, cli->benchmark);
    }

  g_autoptr (DgDiff) plain = dg_cli_run_diff (cli, error);
  g_autoptr (DgDiff) diff =
      plain != NULL ? dg_edit_job_run (plain, locations, FALSE, NULL, error) : NULL;
  if (diff == NULL || !dg_cli_report_check (&options, diff->comparison, error))
    return DG_EXIT_FAILED;
  if (compares && diff->comparison->single)
    return dg_cli_refuse (
        error, _ ("%s: this is one profile, not an exported diff; add a second one, or use “show”"),
        cli->operands[0]);

  const gboolean done = check_gates (options.gates, diff->deltas, error) &&
                        write_output (cli, &options, &picture, diff, error);
  if (done && options.annotates)
    dg_suite_report_annotate (diff, &options.report);
  /* Last, where a terminal shows them. After a failure they only matter if they are its reason. */
  if (done ? cli->format != DG_FORMAT_JSON : g_error_matches (*error, DG_ERROR, DG_ERROR_DAMAGED))
    dg_terminal_warn (&diff->comparison->warnings);
  return done ? announce_gates (options.gates, diff->deltas) : DG_EXIT_FAILED;
}

static gboolean
take_profiles_or_folders (DgCli *cli, gpointer data, GError **error)
{
  const char *baselines = *(char **) data;
  gboolean are_folders = cli->n_operands > 0 && cli->n_operands <= DG_N_SIDES;
  for (guint i = 0; i < cli->n_operands; i++)
    are_folders &= dg_path_is_profile_folder (cli->operands[i]);
  if (!are_folders && baselines != NULL)
    return dg_cli_fail (error, _ ("--baseline is for a folder that gungraun wrote"));
  if (!are_folders)
    return dg_cli_take_sides (cli, 0, error);
  cli->limits = dg_limits_load (".", error);
  if (cli->limits != NULL)
    cli->plan = dg_suite_plan_find (cli->operands[0], cli->operands[1], baselines, NULL, error);
  return cli->plan != NULL;
}

DgExit
dg_diff_command (char **args, GError **error)
{
  g_autoptr (DgCli) cli =
      dg_cli_new (_ ("diff BEFORE AFTER"),
                  _ ("Compares two profiles, and says where the change starts. It also takes\n"
                     "  BEFORE… --vs AFTER…   repeated runs, or with --sum the pieces of one run\n"
                     "  FOLDER [FOLDER]       two runs of a suite, or the folder of gungraun\n"
                     "  EXPORTED-DIFF         a file that --format=callgrind wrote"),
                  DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_INLINED | DG_CLI_DEBUG_FILES |
                      DG_CLI_FILTERS | DG_CLI_TWO_SIDES | DG_CLI_TABLE,
                  DG_ALL_FORMATS);
  g_autofree char *baselines = NULL;
  const GOptionEntry entries[] = {
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &baselines,
      N_ ("In gungraun’s folder, compare with this baseline"), N_ ("NAME[,NAME]") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, GETTEXT_PACKAGE);
  return dg_diff_command_run (cli, args, take_profiles_or_folders, (gpointer) &baselines, error);
}

DgExit
dg_show_command (char **args, GError **error)
{
  g_autoptr (DgCli) cli = dg_cli_new (_ ("show PROFILE"), _ ("Lists the functions of one profile."),
                                      DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_INLINED |
                                          DG_CLI_DEBUG_FILES | DG_CLI_FILTERS | DG_CLI_TABLE,
                                      DG_ALL_FORMATS & ~(DG_FORMAT_BIT (DG_FORMAT_CALLGRIND) |
                                                         DG_FORMAT_BIT (DG_FORMAT_CACHEGRIND)));
  return dg_diff_command_run (cli, args, NULL, NULL, error);
}
