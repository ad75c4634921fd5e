#include "cli/commands.h"

#include <glib/gi18n.h>

#include "analysis/history/history-order.h"
#include "cli/progress-bar.h"
#include "cli/project-options.h"
#include "cli/terminal.h"
#include "cli/text-writers.h"
#include "jobs/history/history-picture.h"
#include "jobs/project/attempt-job.h"
#include "writers/history-json.h"

/* The operand that stands for --vs, since GOption does not tell where an option stood. */
#define POINT_MARK "\n"

typedef struct
{
  GStrv labels;
  char *baseline;
  char *focus;
  gboolean inclusive;
  gboolean sum;
  char *revisions;
  int n_points;
  gboolean attempts;
  DgProjectOptions project;
  /* The commits that were skipped. */
  DgWarnings notes;
} Options;

static void
clear_options (Options *options)
{
  g_strfreev (options->labels);
  g_free (options->baseline);
  g_free (options->focus);
  g_free (options->revisions);
  dg_project_options_clear (&options->project);
  dg_warnings_clear (&options->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static gboolean
parse (DgCli *cli, Options *options, char **args, GError **error)
{
  const GOptionEntry entries[] = {
    { "focus", 0, 0, G_OPTION_ARG_FILENAME, &options->focus,
      _ ("Follow this function instead of the total"), _ ("FUNCTION") },
    { "inclusive", 0, 0, G_OPTION_ARG_NONE, &options->inclusive,
      _ ("Use inclusive costs instead of self costs"), NULL },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &options->baseline,
      _ ("Give each change against this profile too"), _ ("PROFILE") },
    { "label", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->labels,
      _ ("Name the profiles, in order; repeat it for each"), _ ("NAME") },
    { "vs", 0, 0, G_OPTION_ARG_NONE, &(gboolean){ FALSE },
      _ ("Stands between the repeated runs of one point and the next"), NULL },
    { "sum", 0, 0, G_OPTION_ARG_NONE, &options->sum,
      _ ("The files of a point are pieces of one run"), NULL },
    { "revisions", 0, 0, G_OPTION_ARG_FILENAME, &options->revisions,
      _ ("Build and run the commits of a git range, such as v1.0..main"), _ ("RANGE") },
    { "points", 0, 0, G_OPTION_ARG_INT, &options->n_points,
      _ ("Try at most this many of them (default: 32)"), "N" },
    { "attempts", 0, 0, G_OPTION_ARG_NONE, &options->attempts,
      _ ("Show the attempts that “attempt” recorded"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, NULL);
  dg_project_options_add (&options->project, cli);
  g_autofree char **marked = g_memdup2 (args, (g_strv_length (args) + 1) * sizeof *args);
  for (char **word = marked; *word != NULL && !g_str_equal (*word, "--"); word++)
    if (g_str_equal (*word, "--vs"))
      *word = (char *) POINT_MARK;
  if (!dg_cli_parse (cli, marked, error))
    return FALSE;
  const int n_sources = (cli->n_operands > 0) + (options->revisions != NULL) + options->attempts;
  if (n_sources == 0)
    return dg_cli_fail (error, _ ("history needs profiles, oldest first, or a folder of them"));
  if (n_sources > 1 || (cli->n_operands > 0 && dg_project_options_are_given (&options->project)))
    return dg_cli_fail (error, _ ("history takes profiles, or else --revisions or --attempts with "
                                  "the options of a project"));
  if (options->n_points < 2)
    return dg_cli_fail (error, _ ("--points takes a number from 2 up"));
  return TRUE;
}

/* Without --vs, each operand is a point. */
static gboolean
add_points (DgHistoryState *state, const DgCli *cli, const Options *options, GError **error)
{
  const gboolean has_marks = g_strv_contains ((const char *const *) cli->operands, POINT_MARK);
  if (options->sum && !has_marks)
    return dg_cli_fail (error, _ ("--sum needs --vs between the points"));
  g_autoptr (GStrvBuilder) runs = g_strv_builder_new ();
  for (guint i = 0; i < cli->n_operands + (guint) has_marks; i++)
    {
      const gboolean is_path = i < cli->n_operands && !g_str_equal (cli->operands[i], POINT_MARK);
      if (is_path)
        g_strv_builder_add (runs, cli->operands[i]);
      if (is_path && has_marks)
        continue;
      g_auto (GStrv) paths = g_strv_builder_end (runs);
      if (paths[0] == NULL)
        return dg_cli_fail (error, _ ("--vs needs a profile on each side"));
      const DgInput input = { .paths = paths,
                              .merge = options->sum ? DG_MERGE_SUM : DG_MERGE_MEAN,
                              .filter = cli->request->inputs[DG_BEFORE].filter };
      dg_history_state_append (state, &input, NULL);
    }
  return TRUE;
}

static DgHistoryResult *
record (const DgCli *cli, Options *options, DgHistoryState *settings, GError **error)
{
  DgProjectOptions *project = &options->project;
  DgHistoryResult *result = NULL;
  DgSeriesGoal goal;
  settings->function = g_strdup (options->focus);
  if (dg_project_options_start_series (project, cli, settings, &goal, error))
    result = options->attempts
                 ? dg_attempts_job_run (project->session, &goal, &options->notes, error)
                 : dg_revisions_job_run (project->session, &goal, options->revisions,
                                         (guint32) options->n_points, &options->notes, error);
  dg_project_options_finish (project, result != NULL, error);
  return result;
}

static DgHistoryResult *
load (const DgCli *cli, Options *options, GError **error)
{
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  state->metric = options->inclusive ? DG_INCLUSIVE : DG_SELF;
  if (cli->n_operands == 0)
    return record (cli, options, state, error);
  if (!add_points (state, cli, options, error))
    return NULL;
  state->event = g_strdup (cli->request->measure.event);
  dg_match_options_copy (&state->match, &cli->request->match);

  g_autoptr (DgProgressBar) bar = dg_progress_bar_new ();
  g_autoptr (DgHistoryResult) result = dg_history_job_run (state, NULL, bar->progress, NULL, error);
  return result != NULL && dg_history_result_check (result, state, error)
             ? g_steal_pointer (&result)
             : NULL;
}

/* They are given once the folders are listed, so that they can name a folder's profiles. */
static GStrv
make_labels (const DgHistoryResult *result, GStrv given, GError **error)
{
  g_autoptr (DgHistoryState) state = dg_history_state_copy (result->state);
  if (given != NULL && g_strv_length (given) != state->entries->len)
    {
      dg_cli_fail (error, _ ("give --label once for each profile (labels: %u, profiles: %u)"),
                   g_strv_length (given), state->entries->len);
      return NULL;
    }
  for (guint32 i = 0; given != NULL && given[i] != NULL; i++)
    dg_history_state_get_entry (state, i)->label = g_strdup (given[i]);
  return dg_history_state_make_labels (state);
}

/* By its path, or else by its label. */
static guint32
find_point (const DgHistoryResult *result, const DgTrend *trend, const char *name)
{
  for (guint32 i = 0; i < trend->history->n_points; i++)
    if (g_strv_contains ((const char *const *) dg_history_result_get_input (result, i)->paths,
                         name))
      return i;
  for (guint32 i = 0; i < trend->history->n_points; i++)
    if (g_str_equal (trend->labels[i], name))
      return i;
  return DG_NO_ID;
}

static GArray *
list_functions (const DgTrend *trend)
{
  const DgHistoryOrder order = { .metric = trend->metric };
  if (trend->function == DG_TOTAL)
    return dg_history_order_functions (trend->history, &order);
  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof (DgId)), trend->function);
}

static gboolean
write_report (const DgCli *cli, const DgHistoryResult *result, const DgTrend *trend,
              guint32 baseline, const DgWarnings *notes, GError **error)
{
  g_autoptr (DgOutputFile) file = dg_output_file_open (cli->output, error);
  if (file == NULL)
    return FALSE;
  const DgTextTarget target = dg_cli_get_text_target (cli, file);
  g_autofree const DgInput **inputs = g_new (const DgInput *, trend->history->n_points);
  for (guint32 point = 0; point < trend->history->n_points; point++)
    inputs[point] = dg_history_result_get_input (result, point);
  g_autoptr (GArray) functions = list_functions (trend);
  DgHistoryPicture picture = { .trend = *trend,
                               .selected =
                                   dg_point_range_of_step (dg_trend_get_largest_step (trend)),
                               .baseline = baseline,
                               .format = cli->format };
  dg_terminal_warn (notes);

  if (cli->format == DG_FORMAT_JSON)
    dg_history_write_json (trend->history, inputs, trend->labels, functions, notes, target.stream);
  else if (!dg_format_is_picture (cli->format))
    dg_history_write_text (trend, inputs, baseline, functions, cli->max_rows, &target);
  else if (!dg_history_picture_write (&picture, target.stream, error))
    return FALSE;
  return dg_output_file_commit (file, error);
}

/* In a heap profile the self cost is all the allocator's. */
static gboolean
only_allocates (const DgTrend *trend)
{
  for (guint32 point = 0; point < trend->history->n_points; point++)
    if (dg_history_get_cost (trend->history, trend->function, DG_SELF, point) != 0)
      return FALSE;
  return dg_shared_event_is_memory (trend->history->event);
}

DgExit
dg_history_command (char **args, GError **error)
{
  g_auto (Options) options = { .n_points = DG_DEFAULT_HISTORY_POINTS };
  g_autoptr (DgCli) cli = dg_cli_new (
      _ ("history PROFILE..."),
      _ ("Follows the total and each function across profiles, in the order given."),
      DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_FILTERS | DG_CLI_TABLE,
      DG_FORMAT_BIT (DG_FORMAT_TEXT) | DG_FORMAT_BIT (DG_FORMAT_JSON) | DG_PICTURE_FORMATS);
  if (!parse (cli, &options, args, error))
    return DG_EXIT_FAILED;
  g_autoptr (DgHistoryResult) result = load (cli, &options, error);
  g_auto (GStrv) labels = result != NULL ? make_labels (result, options.labels, error) : NULL;
  if (labels == NULL)
    return DG_EXIT_FAILED;

  DgTrend trend = { result->history, (const char *const *) labels, DG_TOTAL, result->state->metric,
                    cli->style };
  if (options.focus != NULL)
    {
      trend.function = dg_history_find_function (result->history, options.focus, error);
      if (trend.function == DG_NO_ID)
        return DG_EXIT_FAILED;
      if (only_allocates (&trend))
        trend.metric = DG_INCLUSIVE;
    }
  dg_warnings_append (&options.notes, &result->notes);
  guint32 baseline =
      options.baseline != NULL ? find_point (result, &trend, options.baseline) : DG_NO_ID;
  if (options.baseline != NULL && baseline == DG_NO_ID)
    return dg_cli_refuse (error,
                          _ ("--baseline: %s is not the path or the label of one of the profiles"),
                          options.baseline);
  if (options.attempts && baseline == DG_NO_ID)
    baseline = dg_history_result_find_point (result, &result->state->baseline);
  return write_report (cli, result, &trend, baseline, &options.notes, error) ? DG_EXIT_DONE
                                                                             : DG_EXIT_FAILED;
}
