#include "cli/report-options.h"

#include <glib/gi18n.h>

#include "analysis/measuring.h"

#define WEIGHTS_PREFIX "wdiff:"

static gboolean
parse_sort (G_GNUC_UNUSED const char *option, const char *value, gpointer data, GError **error)
{
  for (DgQuantity quantity = 0; quantity < DG_N_QUANTITIES; quantity++)
    {
      const DgQuantityInfo *info = dg_quantity_get_info (quantity, DG_TABLE_FUNCTIONS);
      if (quantity <= DG_QUANTITY_CALLS && g_str_equal (value, info->id))
        {
          ((DgCliReport *) data)->report.sort = quantity;
          return TRUE;
        }
    }
  return dg_cli_fail (error, _ ("--sort takes self, inclusive, calls or name, not “%s”"), value);
}

static gboolean
parse_compute (G_GNUC_UNUSED const char *option, const char *value, gpointer data, GError **error)
{
  DgReportOptions *report = &((DgCliReport *) data)->report;
  if (g_str_has_prefix (value, WEIGHTS_PREFIX))
    {
      report->compute |= 1U << DG_ASPECT_WEIGHTED;
      return dg_weights_parse (&report->weights, value + strlen (WEIGHTS_PREFIX), error);
    }
  for (DgAspect aspect = 0; aspect < DG_N_ASPECTS; aspect++)
    if (g_strcmp0 (value, dg_aspect_get_info (aspect)->option) == 0)
      {
        report->compute |= 1U << aspect;
        return TRUE;
      }
  return dg_cli_fail (error, _ ("--compute takes delta, ratio or wdiff:BEFORE,AFTER, not “%s”"),
                      value);
}

static gboolean
parse_events (G_GNUC_UNUSED const char *option, const char *value, gpointer data, GError **error)
{
  DgCliReport *options = data;
  g_strfreev (options->events);
  options->events = g_strsplit (value, ",", -1);
  return options->events[0] != NULL ||
         dg_cli_fail (error, _ ("--export-events needs at least one name"));
}

static gboolean
parse_tree (const char *option, const char *value, gpointer data, GError **error)
{
  for (DgTableKind kind = DG_TABLE_TOP_DOWN; kind <= DG_TABLE_ALL_CALLEES; kind++)
    if (g_str_equal (value, dg_tree_kind_get_id (dg_table_kind_get_tree (kind))))
      {
        ((DgCliReport *) data)->report.table = kind;
        return TRUE;
      }
  return dg_cli_fail (error, _ ("%s takes one of %s, not “%s”"), option,
                      "top-down|bottom-up|callers|callees", value);
}

static gboolean
parse_columns (const char *option, const char *value, gpointer data, GError **error)
{
  DgReportOptions *report = &((DgCliReport *) data)->report;
  g_auto (GStrv) words = g_strsplit (value, ",", -1);
  for (GStrv word = words; *word != NULL; word++)
    {
      const char **events = report->column_events.names;
      const guint n_events = g_strv_length ((GStrv) events);
      if (g_str_equal (g_strstrip (*word), "file") || g_str_equal (*word, "object"))
        report->places |= 1U << (**word == 'f' ? DG_QUANTITY_FILE : DG_QUANTITY_OBJECT);
      else if (n_events == DG_MAX_EVENT_COLUMNS)
        return dg_cli_fail (error, _ ("%s takes at most %d events"), option, DG_MAX_EVENT_COLUMNS);
      else if (!g_strv_contains (events, *word))
        events[n_events] = g_intern_string (*word);
    }
  return TRUE;
}

static gboolean
parse_gate (const char *option, const char *value, gpointer data, GError **error)
{
  DgGate *gate = dg_gate_parse (value, error);
  if (gate == NULL)
    g_prefix_error (error, "%s: ", option);
  else
    g_ptr_array_add (((DgCliReport *) data)->gates, gate);
  return gate != NULL;
}

void
dg_cli_report_init (DgCliReport *options, DgCli *cli, gboolean compares)
{
  *options =
      (DgCliReport){ .report = DG_DEFAULT_REPORT_OPTIONS,
                     .gates = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_gate_free) };
  const GOptionEntry entries[] = {
    DG_CLI_CALLBACK ("sort", parse_sort, N_ ("Order rows by self, inclusive, calls or name"),
                     N_ ("KEY")),
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &options->search,
      N_ ("Only rows with these words; also file:WORD, object:WORD, -WORD"), N_ ("WORDS") },
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &options->function,
      N_ ("Show one function with its callers and callees"), N_ ("FUNCTION") },
    DG_CLI_CALLBACK (
        "tree", parse_tree,
        N_ ("Show a call tree: top-down or bottom-up; with --function also callers or callees"),
        N_ ("KIND")),
    DG_CLI_CALLBACK ("columns", parse_columns, N_ ("Add columns: file, object or other events"),
                     N_ ("LIST")),
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry comparing_entries[] = {
    DG_CLI_CALLBACK ("compute", parse_compute,
                     N_ ("Add a column of perf diff: delta, ratio or wdiff:BEFORE,AFTER"),
                     N_ ("WHAT")),
    DG_CLI_CALLBACK ("export-events", parse_events,
                     N_ ("Only these events in a callgrind or cachegrind file"), N_ ("LIST")),
    DG_CLI_CALLBACK ("fail-above", parse_gate,
                     N_ ("Exit with 1 above this growth: 5%, 1.5M or FUNCTION:5%"), N_ ("LIMIT")),
    { "link", 0, 0, G_OPTION_ARG_FILENAME, &options->link,
      N_ ("Link Markdown to the source, by a URL with {path} and {line}"), N_ ("URL") },
    { "github-annotations", 0, 0, G_OPTION_ARG_NONE, &options->annotates,
      N_ ("Also print annotations for GitHub Actions"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  GOptionGroup *group = dg_cli_add_group (cli->context, "report", _ ("What to report:"), options);
  g_option_group_add_entries (group, entries);
  if (compares)
    g_option_group_add_entries (group, comparing_entries);
}

gboolean
dg_cli_report_settle (DgCliReport *options, const DgCli *cli, GError **error)
{
  options->report.preface = &cli->preface;
  const guint tables = DG_FORMAT_BIT (DG_FORMAT_TEXT) | DG_FORMAT_BIT (DG_FORMAT_MARKDOWN) |
                       DG_FORMAT_BIT (DG_FORMAT_CSV);
  const guint reports = tables | DG_FORMAT_BIT (DG_FORMAT_JSON);
  const DgReportOptions *report = &options->report;
  const gboolean has_tree = dg_table_kind_is_tree (report->table);
  const gboolean has_events = report->column_events.names[0] != NULL;
  const struct
  {
    const char *name;
    gboolean given;
    guint formats;
  } uses[] = {
    { "--search", options->search != NULL, tables },
    { "--function", options->function != NULL,
      has_tree ? reports : reports & ~DG_FORMAT_BIT (DG_FORMAT_CSV) },
    { "--tree", has_tree, reports },
    { "--columns", has_events || report->places != 0, reports },
    { "--compute", options->report.compute != 0, reports },
    { "--link", options->link != NULL, DG_FORMAT_BIT (DG_FORMAT_MARKDOWN) },
    { "--export-events", options->events != NULL,
      DG_FORMAT_BIT (DG_FORMAT_CALLGRIND) | DG_FORMAT_BIT (DG_FORMAT_CACHEGRIND) },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (uses); i++)
    if (uses[i].given && (uses[i].formats & DG_FORMAT_BIT (cli->format)) == 0)
      return dg_cli_fail (error, _ ("%s does not apply to the format %s"), uses[i].name,
                          dg_format_get_id (cli->format));
  if (report->table >= DG_TABLE_ALL_CALLERS && options->function == NULL)
    return dg_cli_fail (error, _ ("--tree=callers and --tree=callees need --function"));
  if (has_tree && (has_events || options->search != NULL || report->compute != 0))
    return dg_cli_fail (error, _ ("--tree does not go with --search, --compute or other events"));
  if (options->link != NULL && strstr (options->link, "{path}") == NULL)
    return dg_cli_fail (error, _ ("--link needs a URL with {path} in it"));
  if (options->annotates && cli->output == NULL && cli->format != DG_FORMAT_TEXT)
    return dg_cli_fail (
        error, _ ("--github-annotations goes to standard output, so the report needs --output"));

  options->report.link = options->link;
  options->report.search = options->search;
  options->report.events = options->events;
  options->report.gates = options->gates;
  options->report.max_rows =
      has_tree && cli->rows_text == NULL ? DG_DEFAULT_TREE_ROWS : cli->max_rows;
  options->report.exact_numbers = cli->exact_numbers;
  return TRUE;
}

gboolean
dg_cli_report_check (DgCliReport *options, const DgComparison *comparison, GError **error)
{
  if (options->report.sort == DG_QUANTITY_CALLS && !dg_comparison_has_call_counts (comparison))
    return dg_cli_fail (error, _ ("--sort=calls: the call counts are unknown"));
  if (!dg_comparison_has_inclusive (comparison) &&
      (options->report.sort == DG_QUANTITY_INCLUSIVE || options->function != NULL))
    return dg_cli_fail (
        error, _ ("Only one side records calls, so calls and inclusive costs cannot be compared"));
  if (dg_table_kind_is_tree (options->report.table) && !dg_comparison_has_calls (comparison))
    return dg_cli_fail (error, _ ("--tree needs profiles that record calls"));
  for (const char **name = options->report.column_events.names; *name != NULL; name++)
    {
      g_autoptr (DgDeltas) deltas =
          dg_deltas_new (comparison, &(DgMeasure){ .event = (char *) *name }, error);
      if (deltas == NULL)
        return FALSE;
      *name = g_intern_string (dg_deltas_get_event (deltas)->name);
    }
  if (options->function == NULL)
    return TRUE;
  options->report.function = dg_comparison_find_row (comparison, options->function, error);
  return options->report.function != DG_NO_ID;
}

void
dg_cli_report_clear (DgCliReport *options)
{
  g_free (options->link);
  g_free (options->search);
  g_free (options->function);
  g_strfreev (options->events);
  g_clear_pointer (&options->gates, g_ptr_array_unref);
}
