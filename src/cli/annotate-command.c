/* One function's costs, line by line or instruction by instruction. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/source-options.h"
#include "cli/terminal.h"
#include "cli/text-writers.h"
#include "jobs/export/source-export.h"
#include "jobs/source/annotate-job.h"
#include "writers/annotation-json.h"

typedef struct
{
  DgSourceOptions *sources;
  gboolean machine_code;
  DgPageOptions text;
} Options;

static void
add_options (DgCli *cli, Options *options)
{
  dg_source_options_add (options->sources, cli->context, TRUE);
  const GOptionEntry entries[] = {
    { "inlined", 0, 0, G_OPTION_ARG_NONE, &options->text.every_file,
      N_ ("Show the lines of inlined files too, as JSON always does"), NULL },
    { "whole-file", 0, 0, G_OPTION_ARG_NONE, &options->text.whole_file,
      N_ ("Show all lines of a file, not only the function’s"), NULL },
    { "machine-code", 0, 0, G_OPTION_ARG_NONE, &options->machine_code,
      N_ ("Show instructions, for profiles recorded with --dump-instr=yes"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, GETTEXT_PACKAGE);
}

/* --inlined also finds a function that is nothing but inlined. */
static DgDiff *
run_diff (const DgCli *cli, Options *options, GError **error)
{
  g_autoptr (DgDiff) diff = dg_cli_run_diff (cli, error);
  if (diff == NULL || !options->text.every_file ||
      dg_comparison_find_row (diff->comparison, cli->operands[0], NULL) != DG_NO_ID)
    return g_steal_pointer (&diff);
  const DgSourceLocations *locations =
      dg_source_options_settle (options->sources, diff->comparison->single);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_source_location_set (&cli->request->inputs[side].source, locations->sides[side].folder,
                            locations->sides[side].revision);
  cli->request->match.inlined = TRUE;
  return dg_cli_run_diff (cli, error);
}

static DgAnnotateResult *
annotate (const DgCli *cli, Options *options, const DgDiff *diff, GError **error)
{
  const DgId row = dg_comparison_find_row (diff->comparison, cli->operands[0], error);
  if (row == DG_NO_ID)
    return NULL;

  const DgAnnotateRequest request = {
    .deltas = diff->deltas,
    .row = row,
    .file = options->text.every_file || cli->format == DG_FORMAT_JSON ? DG_EVERY_FILE
                                                                      : DG_FIRST_FILE_FOUND,
    .locations = *dg_source_options_settle (options->sources, diff->comparison->single),
    .machine_code = options->machine_code ? cli->request : NULL,
  };
  g_autoptr (DgAnnotateResult) result = dg_annotate_job_run (&request, NULL, error);
  if (result != NULL && result->location_error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&result->location_error));
      return NULL;
    }
  return g_steal_pointer (&result);
}

static gboolean
write_output (const DgCli *cli, const DgAnnotation *annotation, const DgPageOptions *options,
              GError **error)
{
  if (cli->format != DG_FORMAT_TEXT && cli->format != DG_FORMAT_JSON)
    return dg_source_export_run (
        &(DgSourceExport){ annotation, *options, cli->format, FALSE, cli->output }, NULL, error);
  g_autoptr (DgOutputFile) file =
      dg_output_file_open_for_annotation (cli->output, annotation, error);
  if (file == NULL)
    return FALSE;
  const DgTextTarget target = dg_cli_get_text_target (cli, file);
  if (cli->format == DG_FORMAT_JSON)
    dg_write_annotation_json (annotation, &(DgListingOptions){ .whole_file = options->whole_file },
                              target.stream);
  else
    {
      DgPageOptions fitted = *options;
      fitted.width = target.width;
      g_autoptr (GArray) page = dg_source_page_new (annotation, &fitted);
      dg_write_source_page (page, &target);
    }
  return dg_output_file_commit (file, error);
}

DgExit
dg_annotate_command (char **args, GError **error)
{
  g_auto (DgSourceOptions) sources = { 0 };
  Options options = { .sources = &sources };
  g_autoptr (DgCli) cli = dg_cli_new (
      _ ("annotate FUNCTION BEFORE AFTER"),
      _ ("Shows a function’s costs line by line, with the two versions of its source aligned."),
      DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_DEBUG_FILES | DG_CLI_FILTERS | DG_CLI_TWO_SIDES,
      DG_FORMAT_BIT (DG_FORMAT_TEXT) | DG_FORMAT_BIT (DG_FORMAT_JSON) |
          DG_FORMAT_BIT (DG_FORMAT_MARKDOWN) | DG_PICTURE_FORMATS);
  add_options (cli, &options);
  if (!dg_cli_parse (cli, args, error) ||
      (cli->n_operands < 2 &&
       !dg_cli_fail (error, _ ("“annotate” takes a function, and then one or two profiles"))) ||
      !dg_cli_take_sides (cli, 1, error))
    return DG_EXIT_FAILED;

  g_autoptr (DgDiff) diff = run_diff (cli, &options, error);
  g_autoptr (DgAnnotateResult) result = diff != NULL ? annotate (cli, &options, diff, error) : NULL;
  if (result == NULL)
    return DG_EXIT_FAILED;
  options.text.file = result->file;
  if (!write_output (cli, result->annotation, &options.text, error))
    return DG_EXIT_FAILED;
  if (cli->format != DG_FORMAT_JSON)
    dg_terminal_warn (&diff->comparison->warnings);
  return DG_EXIT_DONE;
}
