#include "cli/request-options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/profile-limits.h"
#include "model/word-list.h"

#define PER_CALL_PREFIX "per-call:"

static DgRequest *
get_request (gpointer data)
{
  return ((DgRequestOptions *) data)->request;
}

/* An option that ends in the name of a side is for that side alone. */
static gboolean
applies_to (const char *option, DgSide side)
{
  return !g_str_has_suffix (option, side == DG_BEFORE ? "-after" : "-before");
}

static gboolean
parse_match (G_GNUC_UNUSED const char *option, const char *value, gpointer data, GError **error)
{
  if (!g_str_equal (value, "auto") && !g_str_equal (value, "exact"))
    return dg_cli_fail (error, _ ("--match takes auto or exact, not “%s”"), value);
  get_request (data)->match.mode = g_str_equal (value, "exact") ? DG_MATCH_EXACT : DG_MATCH_AUTO;
  return TRUE;
}

static gboolean
parse_sum (G_GNUC_UNUSED const char *option, G_GNUC_UNUSED const char *value, gpointer data,
           G_GNUC_UNUSED GError **error)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    get_request (data)->inputs[side].merge = DG_MERGE_SUM;
  return TRUE;
}

/* dg_cli_parse() takes --vs out first, because its place matters. This entry is for --help. */
static gboolean
parse_vs (G_GNUC_UNUSED const char *option, G_GNUC_UNUSED const char *value,
          G_GNUC_UNUSED gpointer data, GError **error)
{
  return dg_cli_fail (error, _ ("--vs stands once, between the files of the two sides"));
}

static gboolean
parse_normalise (const char *option, const char *value, gpointer data, GError **error)
{
  DgMeasure *measure = &get_request (data)->measure;
  g_clear_pointer (&measure->function, g_free);
  measure->insists_on_none = g_str_equal (value, "none");
  if (measure->insists_on_none)
    measure->normalise = DG_NORMALISE_NONE;
  else if (g_str_equal (value, "totals"))
    measure->normalise = DG_NORMALISE_TOTALS;
  else if (g_str_has_prefix (value, PER_CALL_PREFIX))
    {
      measure->normalise = DG_NORMALISE_PER_CALL;
      measure->function = g_strdup (value + strlen (PER_CALL_PREFIX));
    }
  else
    {
      char *end;
      measure->normalise = DG_NORMALISE_FACTOR;
      measure->factor = g_ascii_strtod (value, &end);
      if (*end != '\0' || !isfinite (measure->factor) || measure->factor <= 0)
        return dg_cli_fail (
            error, _ ("%s takes totals, per-call:FUNCTION or a factor such as 0.5, not “%s”"),
            option, value);
    }
  return TRUE;
}

/* Marks "3" or "2-5" in @chosen, which counts from 0. */
static gboolean
mark_parts (const char *range, guint8 *chosen)
{
  g_auto (GStrv) ends = g_strsplit (range, "-", 2);
  guint64 first, last;
  if (ends[0] == NULL || !g_ascii_string_to_unsigned (ends[0], 10, 1, DG_MAX_PARTS, &first, NULL) ||
      !g_ascii_string_to_unsigned (ends[ends[1] != NULL], 10, first, DG_MAX_PARTS, &last, NULL))
    return FALSE;
  memset (chosen + first - 1, TRUE, last - first + 1);
  return TRUE;
}

static gboolean
parse_parts (const char *option, const char *value, gpointer data, GError **error)
{
  g_autofree guint8 *chosen = g_malloc0 (DG_MAX_PARTS);
  g_auto (GStrv) ranges = g_strsplit (value, ",", -1);
  gboolean valid = ranges[0] != NULL;
  for (guint i = 0; valid && ranges[i] != NULL; i++)
    valid = mark_parts (ranges[i], chosen);
  if (!valid)
    return dg_cli_fail (
        error,
        _ ("%s takes the numbers that “deltagrind-cli parts” lists, such as 1,3-5, not “%s”"),
        option, value);

  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 part = 0; part < DG_MAX_PARTS; part++)
    if (chosen[part])
      g_array_append_val (parts, part);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (applies_to (option, side))
      {
        DgReadFilter *filter = &get_request (data)->inputs[side].filter;
        g_free (filter->parts);
        filter->parts = g_memdup2 (parts->data, parts->len * sizeof (guint32));
        filter->n_parts = parts->len;
      }
  return TRUE;
}

static GStrv *
get_sample_filter (DgReadFilter *filter, const char *option)
{
  if (g_str_has_prefix (option, "--comms"))
    return &filter->commands;
  return g_str_has_prefix (option, "--dsos") ? &filter->objects : &filter->threads;
}

static gboolean
parse_debug_file (const char *option, const char *value, gpointer data,
                  G_GNUC_UNUSED GError **error)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (applies_to (option, side))
      dg_word_list_extend (&get_request (data)->inputs[side].debug_files, DG_WORDS (value));
  return TRUE;
}

static gboolean
parse_sample_filter (const char *option, const char *value, gpointer data, GError **error)
{
  g_auto (GStrv) names = g_strsplit (value, ",", -1);
  if (names[0] == NULL)
    return dg_cli_fail (error, _ ("%s needs at least one name"), option);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (applies_to (option, side))
      dg_word_list_extend (get_sample_filter (&get_request (data)->inputs[side].filter, option),
                           names);
  return TRUE;
}

void
dg_request_options_add (DgRequestOptions *options, GOptionContext *context, DgCliGroups groups)
{
  DgMeasure *measure = &options->request->measure;
  DgMatchOptions *match = &options->request->match;
  const struct
  {
    DgCliGroups needs;
    GOptionEntry entry;
  } all[] = {
    { DG_CLI_EVENT,
      { "event", 0, 0, G_OPTION_ARG_FILENAME, &measure->event,
        N_ ("The event to show (default: the first that both sides have)"), N_ ("NAME") } },
    { DG_CLI_MATCHING,
      DG_CLI_CALLBACK ("match", parse_match, N_ ("With exact, a row is one object, file and name"),
                       "auto|exact") },
    { DG_CLI_MATCHING,
      { "contexts", 0, 0, G_OPTION_ARG_NONE, &match->keep_contexts,
        N_ ("Keep the contexts of --separate-callers apart"), NULL } },
    { DG_CLI_MATCHING,
      { "mod-filename", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &match->file_rules,
        N_ ("Rewrite file names, as cg_diff does"), "s/A/B/gi" } },
    { DG_CLI_MATCHING,
      { "mod-funcname", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &match->function_rules,
        N_ ("Rewrite function names, as cg_diff does"), "s/A/B/gi" } },
    { DG_CLI_INLINED,
      { "inlined", 0, 0, G_OPTION_ARG_NONE, &match->inlined,
        N_ ("Give inlined functions rows of their own"), NULL } },
    { DG_CLI_DEBUG_FILES,
      DG_CLI_CALLBACK ("debug-file", parse_debug_file,
                       N_ ("Name stripped code from this debug file or unstripped binary"),
                       N_ ("FILE")) },
    { DG_CLI_DEBUG_FILES | DG_CLI_TWO_SIDES,
      DG_CLI_CALLBACK ("debug-file-before", parse_debug_file,
                       N_ ("Like --debug-file, for Before alone"), N_ ("FILE")) },
    { DG_CLI_DEBUG_FILES | DG_CLI_TWO_SIDES,
      DG_CLI_CALLBACK ("debug-file-after", parse_debug_file,
                       N_ ("Like --debug-file, for After alone"), N_ ("FILE")) },
    { DG_CLI_FILTERS,
      DG_CLI_CALLBACK ("parts", parse_parts, N_ ("Only these dumps and threads, such as 1,3-5"),
                       N_ ("LIST")) },
    { DG_CLI_FILTERS, DG_CLI_CALLBACK ("comms", parse_sample_filter,
                                       N_ ("Only the samples of these commands"), N_ ("LIST")) },
    { DG_CLI_FILTERS, DG_CLI_CALLBACK ("dsos", parse_sample_filter,
                                       N_ ("Only the samples in these objects"), N_ ("LIST")) },
    { DG_CLI_FILTERS, DG_CLI_CALLBACK ("threads", parse_sample_filter,
                                       N_ ("Only the samples of these thread ids"), N_ ("LIST")) },
    { DG_CLI_TWO_SIDES, DG_CLI_CALLBACK ("parts-before", parse_parts,
                                         N_ ("Like --parts, for Before alone"), N_ ("LIST")) },
    { DG_CLI_TWO_SIDES, DG_CLI_CALLBACK ("parts-after", parse_parts,
                                         N_ ("Like --parts, for After alone"), N_ ("LIST")) },
    { DG_CLI_TWO_SIDES, DG_CLI_CALLBACK ("threads-before", parse_sample_filter,
                                         N_ ("Like --threads, for Before alone"), N_ ("LIST")) },
    { DG_CLI_TWO_SIDES, DG_CLI_CALLBACK ("threads-after", parse_sample_filter,
                                         N_ ("Like --threads, for After alone"), N_ ("LIST")) },
    { DG_CLI_TWO_SIDES,
      { "vs", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION (gpointer) parse_vs,
        N_ ("Stands between the repeated runs of the two sides"), NULL } },
    { DG_CLI_TWO_SIDES,
      { "sum", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK,
        G_GNUC_EXTENSION (gpointer) parse_sum, N_ ("The files of a side are pieces of one run"),
        NULL } },
    { DG_CLI_TWO_SIDES,
      { "event-after", 0, 0, G_OPTION_ARG_FILENAME, &measure->after_event,
        N_ ("Another event for After; compares shares of the total"), N_ ("NAME") } },
    { DG_CLI_TWO_SIDES,
      DG_CLI_CALLBACK ("normalise", parse_normalise,
                       N_ ("Scale After: totals, per-call:FUNCTION or a factor"), N_ ("HOW")) },
    { DG_CLI_TWO_SIDES,
      { "normalize", 0, G_OPTION_FLAG_FILENAME | G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_CALLBACK,
        G_GNUC_EXTENSION (gpointer) parse_normalise, NULL, NULL } },
    { DG_CLI_TWO_SIDES,
      { "split", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->splits,
        N_ ("Do not pair this function"), N_ ("FUNCTION") } },
    { DG_CLI_TWO_SIDES,
      { "join", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->joins, N_ ("Pair these two functions"),
        N_ ("OLD=>NEW") } },
  };
  if ((groups & ~DG_CLI_TABLE) == 0)
    return;
  GOptionGroup *group =
      dg_cli_add_group (context, "input", _ ("What to read and how to pair it:"), options);
  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    if ((groups & all[i].needs) == all[i].needs)
      g_option_group_add_entries (group,
                                  (const GOptionEntry[]){ all[i].entry, G_OPTION_ENTRY_NULL });
}
