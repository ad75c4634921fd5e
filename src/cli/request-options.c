#include "cli/request-options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/profile-limits.h"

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

static void
extend (GStrv *list, const char *const *words)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  if (*list != NULL)
    g_strv_builder_addv (builder, (const char **) *list);
  g_strv_builder_addv (builder, (const char **) words);
  g_strfreev (*list);
  *list = g_strv_builder_end (builder);
}

static gboolean
parse_debug_file (const char *option, const char *value, gpointer data,
                  G_GNUC_UNUSED GError **error)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (applies_to (option, side))
      extend (&get_request (data)->inputs[side].debug_files, (const char *[]){ value, NULL });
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
      extend (get_sample_filter (&get_request (data)->inputs[side].filter, option),
              (const char *const *) names);
  return TRUE;
}

static void
add_event_options (GOptionGroup *group, DgRequest *request)
{
  const GOptionEntry entries[] = {
    { "event", 0, 0, G_OPTION_ARG_FILENAME, &request->measure.event,
      N_ ("The event to show (default: the first that both sides have)"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_group_add_entries (group, entries);
}

static void
add_matching_options (GOptionGroup *group, DgMatchOptions *match)
{
  const GOptionEntry entries[] = {
    DG_CLI_CALLBACK ("match", parse_match, N_ ("With exact, a row is one object, file and name"),
                     "auto|exact"),
    { "contexts", 0, 0, G_OPTION_ARG_NONE, &match->keep_contexts,
      N_ ("Keep the contexts of --separate-callers apart"), NULL },
    { "mod-filename", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &match->file_rules,
      N_ ("Rewrite file names, as cg_diff does"), "s/A/B/gi" },
    { "mod-funcname", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &match->function_rules,
      N_ ("Rewrite function names, as cg_diff does"), "s/A/B/gi" },
    G_OPTION_ENTRY_NULL,
  };
  g_option_group_add_entries (group, entries);
}

static void
add_binary_options (GOptionGroup *group, DgMatchOptions *match, DgCliGroups groups)
{
  const GOptionEntry inlined[] = {
    { "inlined", 0, 0, G_OPTION_ARG_NONE, &match->inlined,
      N_ ("Give inlined functions rows of their own"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry for_both[] = {
    DG_CLI_CALLBACK ("debug-file", parse_debug_file,
                     N_ ("A debug file or unstripped twin, to name stripped code"), N_ ("FILE")),
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry for_one[] = {
    DG_CLI_CALLBACK ("debug-file-before", parse_debug_file,
                     N_ ("Like --debug-file, for Before alone"), N_ ("FILE")),
    DG_CLI_CALLBACK ("debug-file-after", parse_debug_file,
                     N_ ("Like --debug-file, for After alone"), N_ ("FILE")),
    G_OPTION_ENTRY_NULL,
  };
  if (groups & DG_CLI_INLINED)
    g_option_group_add_entries (group, inlined);
  if (groups & DG_CLI_DEBUG_FILES)
    g_option_group_add_entries (group, for_both);
  if ((groups & DG_CLI_DEBUG_FILES) && (groups & DG_CLI_TWO_SIDES))
    g_option_group_add_entries (group, for_one);
}

static void
add_filter_options (GOptionGroup *group)
{
  const GOptionEntry entries[] = {
    DG_CLI_CALLBACK ("parts", parse_parts, N_ ("Only these dumps and threads, such as 1,3-5"),
                     N_ ("LIST")),
    DG_CLI_CALLBACK ("comms", parse_sample_filter, N_ ("Only the samples of these commands"),
                     N_ ("LIST")),
    DG_CLI_CALLBACK ("dsos", parse_sample_filter, N_ ("Only the samples in these objects"),
                     N_ ("LIST")),
    DG_CLI_CALLBACK ("threads", parse_sample_filter, N_ ("Only the samples of these thread ids"),
                     N_ ("LIST")),
    G_OPTION_ENTRY_NULL,
  };
  g_option_group_add_entries (group, entries);
}

static void
add_side_options (GOptionGroup *group, DgRequestOptions *options)
{
  const GOptionEntry entries[] = {
    DG_CLI_CALLBACK ("parts-before", parse_parts, N_ ("Like --parts, for Before alone"),
                     N_ ("LIST")),
    DG_CLI_CALLBACK ("parts-after", parse_parts, N_ ("Like --parts, for After alone"), N_ ("LIST")),
    DG_CLI_CALLBACK ("threads-before", parse_sample_filter, N_ ("Like --threads, for Before alone"),
                     N_ ("LIST")),
    DG_CLI_CALLBACK ("threads-after", parse_sample_filter, N_ ("Like --threads, for After alone"),
                     N_ ("LIST")),
    { "vs", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION (gpointer) parse_vs,
      N_ ("Stands between the repeated runs of the two sides"), NULL },
    { "sum", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION (gpointer) parse_sum,
      N_ ("The files of a side are pieces of one run"), NULL },
    { "event-after", 0, 0, G_OPTION_ARG_FILENAME, &options->request->measure.after_event,
      N_ ("Another event for After; compares shares of the total"), N_ ("NAME") },
    DG_CLI_CALLBACK ("normalise", parse_normalise,
                     N_ ("Scale After: totals, per-call:FUNCTION or a factor"), N_ ("HOW")),
    { "normalize", 0, G_OPTION_FLAG_FILENAME | G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_CALLBACK,
      G_GNUC_EXTENSION (gpointer) parse_normalise, NULL, NULL },
    { "split", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->splits,
      N_ ("Do not pair this function"), N_ ("FUNCTION") },
    { "join", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->joins, N_ ("Pair these two functions"),
      N_ ("OLD=>NEW") },
    G_OPTION_ENTRY_NULL,
  };
  g_option_group_add_entries (group, entries);
}

void
dg_request_options_add (DgRequestOptions *options, GOptionContext *context, DgCliGroups groups)
{
  if ((groups & (DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_FILTERS | DG_CLI_TWO_SIDES)) == 0)
    return;
  GOptionGroup *group = g_option_group_new ("input", _ ("What to read and how to pair it:"),
                                            _ ("Show the options for input"), options, NULL);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  if (groups & DG_CLI_EVENT)
    add_event_options (group, options->request);
  if (groups & DG_CLI_MATCHING)
    add_matching_options (group, &options->request->match);
  add_binary_options (group, &options->request->match, groups);
  if (groups & DG_CLI_FILTERS)
    add_filter_options (group);
  if (groups & DG_CLI_TWO_SIDES)
    add_side_options (group, options);
  g_option_context_add_group (context, group);
}

void
dg_request_options_clear (DgRequestOptions *options)
{
  g_clear_pointer (&options->splits, g_strfreev);
  g_clear_pointer (&options->joins, g_strfreev);
}
