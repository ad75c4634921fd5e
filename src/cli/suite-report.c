#include "cli/suite-report.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "cli/progress-bar.h"
#include "cli/text-table.h"
#include "cli/text-writers.h"
#include "jobs/suite/suite-job.h"
#include "report/suite/suite-text.h"
#include "writers/suite/suite-writers.h"

#define MOST_NAMES 12U

static void
write_cause (const DgSuite *suite, const DgSuiteCause *cause, const DgTextTarget *target)
{
  const int direction = dg_suite_cause_get_direction (cause);
  const DgTone tone = direction != 0 ? dg_tone_for_delta (direction, FALSE) : DG_TONE_PLAIN;
  g_autofree char *size = dg_suite_cause_describe_size (suite, cause);
  g_autofree char *effects = dg_suite_cause_list_effects (suite, cause, MOST_NAMES);
  g_autofree char *detail = dg_suite_cause_describe (cause);
  dg_terminal_write (target, tone, dg_text_printf ("  %s ", dg_suite_cause_get_mark (cause)).text);
  dg_terminal_write (target, DG_TONE_BOLD, cause->name);
  dg_terminal_write (target, tone, "  ");
  dg_terminal_write (target, tone, size);
  dg_terminal_write (target, DG_TONE_PLAIN, ": ");
  dg_terminal_write_line (target, DG_TONE_PLAIN, effects);
  dg_terminal_write_prose (target, 4, DG_TONE_PLAIN, detail);
  dg_text_place_write (dg_suite_cause_get_effect (cause, 0)->finding, target);
}

static void
write_table (const DgSuite *suite, const DgTextTarget *target)
{
  g_autoptr (DgTextTable) table = dg_text_table_new ();
  for (DgSuiteColumn column = 0; column < DG_N_SUITE_COLUMNS; column++)
    dg_text_table_add_column (table, dg_suite_column_get_title (column), DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, _ ("Benchmark"), DG_ALIGN_LEFT);
  dg_text_table_add_column (table, _ ("First finding"), DG_ALIGN_LEFT);
  for (guint i = 0; i < suite->rows->len - suite->n_unchanged; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      g_autofree char *finding = dg_suite_row_describe (row);
      for (DgSuiteColumn column = 0; column < DG_N_SUITE_COLUMNS; column++)
        dg_text_table_add_cell (table, column >= DG_SUITE_DELTA ? row->tone : DG_TONE_PLAIN,
                                dg_suite_get_cell (suite, row, column).text);
      dg_text_table_add_cell (table, DG_TONE_BOLD, row->name);
      dg_text_table_add_cell (table, DG_TONE_PLAIN, finding);
    }
  dg_text_table_write (table, target);
}

static void
write_text (const DgSuite *suite, const DgReportOptions *options, const DgTextTarget *target)
{
  g_autofree char *verdict = dg_suite_describe (suite);
  g_autofree char *context = dg_suite_describe_context (suite, options);
  g_autofree char *unchanged = dg_suite_describe_unchanged (suite, MOST_NAMES);
  dg_terminal_write_line (target, DG_TONE_BOLD, verdict);
  dg_terminal_write_prose (target, 0, DG_TONE_FAINT, context);
  if (suite->causes->len > 0)
    dg_terminal_write_heading (target, _ ("Causes"));
  for (guint i = 0; i < MIN (suite->causes->len, options->max_rows); i++)
    write_cause (suite, suite->causes->pdata[i], target);
  if (suite->causes->len > options->max_rows)
    dg_terminal_write_prose (
        target, 2, DG_TONE_FAINT,
        dg_text_printf (_ ("… and %u more"), suite->causes->len - options->max_rows).text);
  dg_terminal_write_heading (target, _ ("Benchmarks"));
  if (suite->rows->len > suite->n_unchanged)
    write_table (suite, target);
  dg_terminal_write_prose (target, 2, DG_TONE_FAINT, unchanged);
}

static gboolean
write_output (const DgCli *cli, const DgSuite *suite, const DgReportOptions *options,
              GError **error)
{
  g_autoptr (DgOutputFile) file = dg_output_file_open (cli->output, error);
  if (file == NULL)
    return FALSE;
  const DgTextTarget target = dg_cli_get_text_target (cli, file);
  if (cli->format == DG_FORMAT_JSON)
    dg_suite_json_write (suite, options, target.stream);
  else if (cli->format == DG_FORMAT_MARKDOWN)
    dg_suite_markdown_write (suite, options, target.stream);
  else
    write_text (suite, options, &target);
  return dg_output_file_commit (file, error);
}

/* Most benchmarks say the same about their sources, so that is said once. */
static DgExit
announce (const DgSuite *suite, gboolean warns)
{
  g_auto (DgWarnings) warnings = { 0 };
  dg_warnings_append (&warnings, &suite->warnings);
  for (guint i = 0; i < suite->rows->len; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      if (row->findings != NULL && row->findings->notice != NULL)
        dg_warnings_append (&warnings,
                            &(DgWarnings){ (char *[]){ row->findings->notice, NULL }, 1, 0 });
      for (guint k = 0; k < row->warnings.n_messages; k++)
        dg_warnings_add (&warnings, "%s: %s", row->name, row->warnings.messages[k]);
      if (row->problem != NULL)
        dg_terminal_say (_ ("%s failed: %s"), row->name, row->problem);
      for (guint k = 0; k < row->gates->len; k++)
        if (g_array_index (row->gates, DgCheckedGate, k).gate->outcome != DG_GATE_PASSED)
          dg_terminal_say (_ ("%s: %s"), row->name,
                           g_array_index (row->gates, DgCheckedGate, k).text);
    }
  if (warns)
    dg_terminal_warn (&warnings);
  if (suite->n_failed == suite->rows->len || (suite->is_gated && suite->n_failed > 0))
    return DG_EXIT_FAILED;
  return suite->n_exceeded > 0 ? DG_EXIT_GATE_EXCEEDED : DG_EXIT_DONE;
}

static gboolean
check_options (const DgCli *cli, const DgCliReport *options, GError **error)
{
  if (cli->format != DG_FORMAT_TEXT && cli->format != DG_FORMAT_JSON &&
      cli->format != DG_FORMAT_MARKDOWN)
    return dg_cli_fail (error, _ ("A suite is not written as %s; choose from %s"),
                        dg_format_get_id (cli->format), "text, json, markdown");
  const char *lone = options->search != NULL                         ? "--search"
                     : options->function != NULL                     ? "--function"
                     : dg_table_kind_is_tree (options->report.table) ? "--tree"
                     : options->report.places != 0 || options->report.column_events.names[0] != NULL
                         ? "--columns"
                     : options->report.compute != 0              ? "--compute"
                     : options->report.sort != DG_QUANTITY_SELF  ? "--sort"
                     : cli->input.splits != NULL                 ? "--split"
                     : cli->input.joins != NULL                  ? "--join"
                     : cli->request->measure.after_event != NULL ? "--event-after"
                                                                 : NULL;
  return lone == NULL || dg_cli_fail (error, _ ("%s is for one benchmark, not a suite"), lone);
}

static DgSuite *
compare (const DgCli *cli, const DgCliReport *options, GError **error)
{
  g_autoptr (DgProgressBar) bar = dg_progress_bar_new ();
  const DgSuiteOptions job = { cli->request, options->gates, cli->limits,
                               dg_report_get_style (&options->report), bar->progress };
  return dg_suite_job_run (cli->plan, &job, NULL, error);
}

DgExit
dg_suite_report_run (DgCli *cli, const DgCliReport *options, GError **error)
{
  /* Programs read JSON, so even its sentences get no decimal comma. */
  if (cli->format == DG_FORMAT_JSON)
    setlocale (LC_NUMERIC, "C");
  g_autoptr (DgSuite) suite =
      check_options (cli, options, error) ? compare (cli, options, error) : NULL;
  if (suite == NULL)
    return DG_EXIT_FAILED;
  dg_suite_plan_protect (cli->plan);
  if (!write_output (cli, suite, &options->report, error))
    return DG_EXIT_FAILED;
  if (options->annotates)
    dg_suite_annotations_write (suite, &options->report, stdout);
  return announce (suite, cli->format != DG_FORMAT_JSON);
}

void
dg_suite_report_annotate (const DgDiff *diff, const DgReportOptions *options)
{
  DgSuiteRow *row = dg_suite_row_new ("", 0);
  for (guint i = 0; i < options->gates->len; i++)
    dg_suite_row_add_gate (row, dg_gate_copy (options->gates->pdata[i]), diff->deltas);
  dg_suite_row_set_diff (row, diff, DG_AFTER, dg_report_get_style (options));
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_suite_row_free);
  g_ptr_array_add (rows, row);
  g_autoptr (DgSuite) suite = dg_suite_new (rows, FALSE, dg_report_get_style (options));
  dg_suite_annotations_write (suite, options, stdout);
}
