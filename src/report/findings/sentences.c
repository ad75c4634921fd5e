#include "report/findings/sentences.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/findings/call-path.h"
#include "analysis/matching/code-role.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/findings/fact-sentences.h"
#include "report/prose.h"

#define LEAST_COLLECTIONS_GROWTH 1.5
/* Other functions are named if together they have this share of a finding. */
#define LEAST_SHARE_ELSEWHERE 0.1

static gboolean
is_nameless (const DgRow *row)
{
  return g_str_has_prefix (row->name, "0x");
}

static DgId
find_named_callee (const DgDeltas *deltas, DgId row)
{
  const DgComparison *comparison = deltas->comparison;
  const DgIdList calls = dg_comparison_get_calls_from (comparison, row);
  DgId best = DG_NO_ID;
  DgCost most = 0;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgId callee =
          dg_look_through_trampolines (comparison, comparison->calls[calls.ids[i]].callee);
      const DgCost cost = MAX (deltas->sides[DG_BEFORE].call_costs[calls.ids[i]],
                               deltas->sides[DG_AFTER].call_costs[calls.ids[i]]);
      if (cost > most && !is_nameless (&comparison->rows[callee]) &&
          comparison->roles[callee] != DG_ROLE_TRAMPOLINE)
        {
          best = callee;
          most = cost;
        }
    }
  return best;
}

/* An address alone tells a reader nothing, so its nearest named neighbours go with it. */
static char *
name_function (const DgFinding *finding, const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  g_autofree char *name = dg_name_in_sentence (comparison, finding->row);
  if (!is_nameless (&comparison->rows[finding->row]))
    return g_steal_pointer (&name);
  const DgId callee = find_named_callee (deltas, finding->row);
  g_autofree char *below = callee != DG_NO_ID ? dg_name_in_sentence (comparison, callee) : NULL;
  g_autofree char *above = NULL;
  for (guint i = finding->path->len; i-- > 0 && above == NULL;)
    if (!is_nameless (&comparison->rows[g_array_index (finding->path, DgId, i)]))
      above = dg_name_in_sentence (comparison, g_array_index (finding->path, DgId, i));
  if (below != NULL && above != NULL)
    /* Translators: the address of a function, then the names of two others. */
    return g_strdup_printf (_ ("%s, which calls %s, under %s"), name, below, above);
  if (below != NULL)
    return g_strdup_printf (_ ("%s, which calls %s"), name, below);
  return above != NULL ? g_strdup_printf (_ ("%s, under %s"), name, above)
                       : g_steal_pointer (&name);
}

char *
dg_finding_get_title (const DgFinding *finding, const DgDiff *diff)
{
  switch (finding->kind)
    {
    case DG_FINDING_REPETITION:
      return g_strdup (finding->delta > 0 ? _ ("The same code repeats more")
                                          : _ ("The same code repeats less"));
    case DG_FINDING_WORKLOAD:
      return g_strdup (diff->findings->workload > 1 ? _ ("The workload grew")
                                                    : _ ("The workload shrank"));
    case DG_FINDING_ALLOCATION:
      return g_strdup (_ ("Memory allocation"));
    case DG_FINDING_COLLECTION:
      return g_strdup (_ ("Garbage collection"));
    case DG_FINDING_LOADING:
      return g_strdup (_ ("Dynamic loading"));
    default:
      return dg_location_is_edit (finding->location) && finding->location->name != NULL &&
                     !dg_definition_names (finding->location->name,
                                           diff->comparison->rows[finding->row].name)
                 ? dg_plain_text (finding->location->name, DG_QUOTED_CHARS)
                 : name_function (finding, diff->deltas);
    }
}

/* The functions that a finding's facts are about, by their parts in its direction. */
typedef struct
{
  DgId rows[DG_MAX_LISTED + 2];
  double shares[DG_MAX_LISTED + 2];
  guint n;
} Landing;

static Landing
find_landing (const DgFinding *finding)
{
  Landing landing = { 0 };
  for (guint i = 0; i < finding->facts->len; i++)
    {
      const DgId row = dg_finding_get_fact (finding, i)->row;
      double share = 0;
      guint first = i;
      for (guint k = finding->facts->len; k-- > 0;)
        if (dg_finding_get_fact (finding, k)->row == row)
          {
            share += (double) dg_finding_get_fact (finding, k)->delta / (double) finding->delta;
            first = k;
          }
      if (first != i || share <= 0)
        continue;
      guint place = landing.n;
      for (; place > 0 && landing.shares[place - 1] < share; place--)
        {
          landing.rows[place] = landing.rows[place - 1];
          landing.shares[place] = landing.shares[place - 1];
        }
      landing.rows[place] = row;
      landing.shares[place] = share;
      landing.n = MIN (landing.n + 1, DG_MAX_LISTED + 1);
    }
  return landing;
}

/* After a title that names an edit, this makes @row the subject of the next sentences. */
static void
say_where_it_lands (const DgFactWriter *writer, const DgLocation *edit, DgId row)
{
  const DgComparison *comparison = writer->deltas->comparison;
  const char *const formats[] = {
    _ ("Through inlining, the cost lands in %s:"),
    _ ("The cost lands where it is used, in %s:"),
    _ ("The cost lands where it is called, in %s:"),
    _ ("The cost lands below it, in %s:"),
    _ ("The cost lands in its unedited caller %s:"),
    _ ("No other edit ran. The cost lands in the unedited %s:"),
  };
  const gboolean is_paired =
      comparison->rows[row].present[DG_BEFORE] && comparison->rows[row].present[DG_AFTER];
  g_autofree char *name = dg_name_in_sentence (comparison, row);
  if (dg_definition_names (edit->name, comparison->rows[row].name))
    return;
  dg_prose_add_sentence (writer->text,
                         edit->row == row && is_paired ? formats[edit->edit - DG_EDIT_INSIDE]
                                                       : _ ("The cost lands in %s:"),
                         name);
}

/* A function that only one side has, and whose callers own the change. */
static void
say_lone_function (const DgFactWriter *writer, const DgFinding *finding, const Landing *landing)
{
  const DgComparison *comparison = writer->deltas->comparison;
  const DgRow *row = &comparison->rows[finding->row];
  const DgId replaced = dg_finding_find_replaced_call (finding, comparison);
  const DgText cost = dg_text_side_cost (
      writer->deltas,
      dg_deltas_get_cost (writer->deltas, finding->row, DG_INCLUSIVE, dg_row_get_main_side (row)),
      writer->style);
  g_autofree char *callers =
      dg_names_in_sentence (comparison, landing->rows, MIN (landing->n, DG_MAX_LISTED));
  g_autofree char *other =
      replaced != DG_NO_ID ? dg_name_in_sentence (comparison, comparison->calls[replaced].callee)
                           : NULL;
  dg_facts_say_how_often (writer, finding->row);
  dg_prose_add_sentence (writer->text,
                         row->present[DG_AFTER] ? _ ("It costs %s, mostly under %s.")
                                                : _ ("It used to cost %s, mostly under %s."),
                         cost.text, callers);
  if (other != NULL)
    dg_prose_add_sentence (writer->text,
                           row->present[DG_AFTER] ? _ ("It is called instead of %s.")
                                                  : _ ("%s is called instead."),
                           other);
  else if (row->inlined_into != DG_NO_ID)
    dg_prose_add_sentence (writer->text, "%s",
                           row->present[DG_AFTER] ? _ ("It was inlined before.")
                                                  : _ ("It is now inlined."));
}

static void
say_function (const DgFactWriter *writer, const DgFinding *finding)
{
  const Landing landing = find_landing (finding);
  const gboolean *present = writer->deltas->comparison->rows[finding->row].present;
  const gboolean is_lone =
      present[DG_BEFORE] != present[DG_AFTER] && landing.rows[0] != finding->row;
  const DgId subject =
      is_lone || finding->kind == DG_FINDING_REPETITION ? finding->row : landing.rows[0];
  g_autofree char *name = dg_name_in_sentence (writer->deltas->comparison, subject);
  if (dg_location_is_edit (finding->location) && finding->location->name != NULL)
    say_where_it_lands (writer, finding->location, subject);
  else if (subject != finding->row || finding->kind == DG_FINDING_REPETITION)
    dg_prose_add_sentence (writer->text, _ ("The cost lands in %s:"), name);
  if (is_lone)
    {
      say_lone_function (writer, finding, &landing);
      return;
    }
  dg_facts_say_how_often (writer, subject);
  dg_facts_say (writer, finding, subject);

  DgId rows[DG_MAX_LISTED];
  guint n_rows = 0;
  double elsewhere = 0;
  for (guint i = 0; i < landing.n && n_rows < DG_MAX_LISTED; i++)
    if (landing.rows[i] != subject)
      {
        rows[n_rows++] = landing.rows[i];
        elsewhere += landing.shares[i];
      }
  if (elsewhere < LEAST_SHARE_ELSEWHERE)
    return;
  g_autofree char *others = dg_names_in_sentence (writer->deltas->comparison, rows, n_rows);
  /* Translators: a change such as "+4 M", and the names of functions. */
  dg_prose_add_sentence (
      writer->text, _ ("Another %s lands in %s."),
      dg_text_cost_delta (writer->deltas, dg_cost_scale (finding->delta, elsewhere), writer->style)
          .text,
      others);
}

static void
say_doubts (GString *text, const DgLocation *location)
{
  if (location == NULL || location->is_measured)
    return;
  if (dg_location_is_edit (location))
    dg_prose_add_sentence (text, "%s",
                           _ ("The costs of the lines do not prove that this edit is the cause."));
  else if (location->edit == DG_EDIT_NONE)
    dg_prose_add_sentence (text, "%s",
                           _ ("No edit in or near it explains this: it may be one further away, "
                              "the build, a library, the input or noise."));
  else if (location->only_repeats)
    dg_prose_add_sentence (text, "%s",
                           _ ("The same lines ran on both sides, so this may come from the data, "
                              "or vary from run to run."));
}

/* The collector's outermost routine that runs at least half as often again on one side. */
static void
say_collections (GString *text, const DgFinding *finding, const DgComparison *comparison)
{
  for (guint i = 0; i < finding->path->len; i++)
    {
      const DgId row = g_array_index (finding->path, DgId, i);
      const gint64 before = comparison->sides[DG_BEFORE].call_counts[row];
      const gint64 after = comparison->sides[DG_AFTER].call_counts[row];
      if (comparison->roles[row] != DG_ROLE_COLLECTOR ||
          dg_comparison_is_inlined (comparison, row) ||
          (double) MAX (before, after) <= LEAST_COLLECTIONS_GROWTH * (double) MIN (before, after))
        continue;
      g_autofree char *name = dg_name_in_sentence (comparison, row);
      dg_prose_add_sentence (
          text,
          ngettext ("%s runs %s time instead of %s.", "%s runs %s times instead of %s.", after),
          name, dg_text_count (after).text, dg_text_count (before).text);
      return;
    }
}

static void
say_runtime (GString *text, const DgFinding *finding, const DgComparison *comparison)
{
  dg_prose_add_sentence (
      text, "%s",
      finding->kind == DG_FINDING_LOADING
          ? _ ("The change is in the loader, which maps libraries and looks up their symbols.")
      : dg_finding_get_fact (finding, 0)->call == DG_NO_ID
          ? _ ("Without calls to compare, it is not known which caller causes this.")
      : finding->kind == DG_FINDING_ALLOCATION
          ? _ ("The change is spread over the allocator, not tied to one caller.")
          : _ ("The change is spread over the garbage collector, not tied to one caller."));
  if (finding->kind == DG_FINDING_COLLECTION && dg_comparison_has_call_counts (comparison))
    say_collections (text, finding, comparison);
  guint n = 0;
  while (n < DG_MAX_ROUTINES && finding->routines[n] != DG_NO_ID)
    n++;
  g_autofree char *list = dg_names_in_sentence (comparison, finding->routines, n);
  dg_prose_add_sentence (text, _ ("It is largest in %s."), list);
}

static void
say_workload (const DgFactWriter *writer, const DgFact *origin, double growth)
{
  const double factor = MAX (growth, 1 / growth);
  dg_prose_add_sentence (
      writer->text,
      growth > 1 ? _ ("Most functions grew alike, by a factor of %.*f, as with a larger input.")
                 : _ ("Most functions shrank alike, by a factor of %.*f, as with a smaller input."),
      factor < 1.5 ? 2 : 1, factor);
  if (origin->call == DG_NO_ID)
    return;
  g_autofree char *name = dg_name_in_sentence (writer->deltas->comparison, origin->row);
  dg_prose_add_sentence (writer->text, _ ("Most of that starts in %s."), name);
  dg_facts_say_counts (writer, origin->call);
}

char *
dg_finding_describe (const DgFinding *finding, const DgDiff *diff, DgTextStyle style)
{
  const DgFactWriter writer = { g_string_new (NULL), diff->deltas, style };
  if (finding->kind == DG_FINDING_WORKLOAD)
    say_workload (&writer, dg_finding_get_fact (finding, 0), diff->findings->workload);
  else if (diff->findings->workload != 1)
    g_string_assign (writer.text, _ ("This is beyond the change in workload."));
  if (dg_finding_is_in_program (finding))
    say_function (&writer, finding);
  else if (finding->kind != DG_FINDING_WORKLOAD)
    say_runtime (writer.text, finding, diff->comparison);
  say_doubts (writer.text, finding->location);
  return g_string_free (writer.text, FALSE);
}
