#include "cli/commands.h"

#include <glib/gi18n.h>

#include "analysis/history/history-order.h"
#include "cli/history-text.h"
#include "cli/progress-bar.h"
#include "cli/terminal.h"
#include "jobs/history/history-picture.h"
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
} Options;

static void
clear_options (Options *options)
{
  g_strfreev (options->labels);
  g_free (options->baseline);
  g_free (options->focus);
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
      _ ("Give each change against this profile, not the previous one"), _ ("PROFILE") },
    { "label", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->labels,
      _ ("Name the profiles, in order; repeat it for each"), _ ("NAME") },
    { "vs", 0, 0, G_OPTION_ARG_NONE, &(gboolean){ FALSE },
      _ ("Stands between the repeated runs of one point and the next"), NULL },
    { "sum", 0, 0, G_OPTION_ARG_NONE, &options->sum,
      _ ("The files of a point are pieces of one run"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, NULL);
  g_autofree char **marked = g_memdup2 (args, (g_strv_length (args) + 1) * sizeof *args);
  for (char **word = marked; *word != NULL && !g_str_equal (*word, "--"); word++)
    if (g_str_equal (*word, "--vs"))
      *word = (char *) POINT_MARK;
  if (!dg_cli_parse (cli, marked, error))
    return FALSE;
  if (cli->n_operands == 0)
    return dg_cli_fail (error, _ ("history needs profiles, oldest first, or a folder of them"));
  return TRUE;
}

/* Unlike the window, a script must not go on with less than it asked for. */
static gboolean
check_result (const DgHistoryResult *result, const DgHistoryState *asked, GError **error)
{
  for (guint32 i = 0; i < result->state->entries->len; i++)
    if (result->members[i].problem != NULL)
      {
        g_propagate_error (error, g_error_copy (result->members[i].problem));
        return FALSE;
      }
  if (result->history == NULL)
    return dg_cli_fail (error, _ ("%s: the folder holds no complete profile"),
                        dg_history_state_get_input (asked, 0)->paths[0]);
  if (asked->event != NULL && result->state->event == NULL)
    {
      g_autoptr (GString) names = g_string_new (NULL);
      for (guint i = 0; i < result->events->len; i++)
        g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                                g_array_index (result->events, DgHistoryEvent, i).event->name);
      return dg_cli_fail (error, _ ("no profile has the event %s; they have %s"), asked->event,
                          names->str);
    }
  if (asked->metric == DG_INCLUSIVE && !result->history->has_inclusive)
    return dg_cli_fail (
        error,
        _ ("only some of these profiles record calls, so their inclusive costs do not compare"));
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
load (const DgCli *cli, const Options *options, GError **error)
{
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  if (!add_points (state, cli, options, error))
    return NULL;
  state->event = g_strdup (cli->request->measure.event);
  state->metric = options->inclusive ? DG_INCLUSIVE : DG_SELF;
  dg_match_options_copy (&state->match, &cli->request->match);

  g_autoptr (DgProgressBar) bar = dg_progress_bar_new ();
  g_autoptr (DgHistoryResult) result =
      dg_history_job_run (state, NULL, dg_progress_bar_get_progress (bar), NULL, error);
  return result != NULL && check_result (result, state, error) ? g_steal_pointer (&result) : NULL;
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

static gboolean
find_baseline (const DgHistoryResult *result, const DgTrend *trend, const char *name,
               guint32 *baseline, GError **error)
{
  for (guint32 i = 0; name != NULL && *baseline == DG_NO_ID && i < trend->history->n_points; i++)
    if (g_strv_contains ((const char *const *) dg_history_result_get_input (result, i)->paths,
                         name))
      *baseline = i;
  for (guint32 i = 0; name != NULL && *baseline == DG_NO_ID && i < trend->history->n_points; i++)
    if (g_str_equal (trend->labels[i], name))
      *baseline = i;
  if (name != NULL && *baseline == DG_NO_ID)
    return dg_cli_fail (
        error, _ ("--baseline: %s is not the path or the label of one of the profiles"), name);
  return TRUE;
}

static GArray *
list_functions (const DgTrend *trend)
{
  const DgHistoryOrder order = { .metric = trend->metric };
  if (trend->function == DG_TOTAL)
    return dg_history_order_functions (trend->history, &order);
  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof (DgId)), trend->function);
}

static void
write_json (const DgHistoryResult *result, const DgTrend *trend, const GArray *functions,
            FILE *stream)
{
  g_autofree const char **paths = g_new (const char *, result->history->n_points);
  for (guint32 point = 0; point < result->history->n_points; point++)
    paths[point] = dg_history_result_get_input (result, point)->paths[0];
  const DgHistoryReport report = { result->history, paths, trend->labels, functions,
                                   &result->notes };
  dg_history_write_json (&report, stream);
}

static gboolean
write_report (const DgCli *cli, const DgHistoryResult *result, const DgTrend *trend,
              guint32 baseline, GError **error)
{
  g_autoptr (DgOutputFile) file = dg_output_file_open (cli->output, error);
  if (file == NULL)
    return FALSE;
  FILE *stream = dg_output_file_get_stream (file);
  const DgTextTarget target = dg_cli_get_text_target (cli, file);
  g_autoptr (GArray) functions = list_functions (trend);
  DgHistoryPicture picture = { .trend = *trend,
                               .selected =
                                   dg_point_range_of_step (dg_trend_get_largest_step (trend)),
                               .baseline = baseline,
                               .format = cli->format };
  dg_terminal_warn (&result->notes);

  if (cli->format == DG_FORMAT_JSON)
    write_json (result, trend, functions, stream);
  else if (!dg_format_is_picture (cli->format))
    dg_history_write_text (trend, baseline, functions, cli->max_rows, &target);
  else if (!dg_history_picture_write (&picture, stream, error))
    return FALSE;
  return dg_output_file_commit (file, error);
}

DgExit
dg_history_command (char **args, GError **error)
{
  g_auto (Options) options = { 0 };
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
                    cli->exact_numbers ? DG_TEXT_EXACT : DG_TEXT_COMPACT };
  if (options.focus != NULL)
    {
      trend.function = dg_history_find_function (result->history, options.focus, error);
      if (trend.function == DG_NO_ID)
        return DG_EXIT_FAILED;
    }
  guint32 baseline = DG_NO_ID;
  if (!find_baseline (result, &trend, options.baseline, &baseline, error) ||
      !write_report (cli, result, &trend, baseline, error))
    return DG_EXIT_FAILED;
  return DG_EXIT_DONE;
}
