#include "report/findings/sentences.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/number-text.h"
#include "report/prose.h"

#define MAX_FACTS 3
/* A fact is told if it stands for this much of the finding. */
#define LEAST_FACT_SHARE 0.12
#define LEAST_COLLECTIONS_GROWTH 1.5

/* A call of the function, or its own code where @call is DG_NO_ID. */
typedef struct
{
  DgId call;
  double weight;
} Fact;

char *
dg_title_function (const DgFlow *flow, DgId row)
{
  const char *name = flow->comparison->rows[row].name;
  return dg_plain_text (dg_name_is_unknown (name) ? _ ("unnamed code") : name, DG_QUOTED_CHARS);
}

static char *
name_callee (const DgFlow *flow, DgId call)
{
  return dg_title_function (flow,
                            dg_flow_look_through (flow, flow->comparison->calls[call].callee));
}

static DgText
cost_text (const DgFlow *flow, DgCost cost)
{
  return dg_text_side_cost (flow->deltas, cost, DG_TEXT_COMPACT);
}

/* "A", "A and B" or "A, B and C". Frees the names. */
static char *
list_names (char **names, guint n)
{
  char *list = n == 1 ? g_strdup (names[0])
               /* Translators: the names of two functions. */
               : n == 2 ? g_strdup_printf (_ ("%s and %s"), names[0], names[1])
                        /* Translators: the names of three functions. */
                        : g_strdup_printf (_ ("%s, %s and %s"), names[0], names[1], names[2]);
  for (guint i = 0; i < n; i++)
    g_free (names[i]);
  return list;
}

/* Calls that a function makes to itself are told with its own code. */
static gint64
count_outside_calls (const DgFlow *flow, DgId row, DgSide side, gint64 *own_calls)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  gint64 count = 0;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCall *call = &flow->comparison->calls[calls.ids[i]];
      if (call->caller == row)
        *own_calls = call->count[side];
      else
        count = dg_cost_add (count, call->count[side]);
    }
  return count;
}

static void
say_how_often (GString *text, const DgFlow *flow, DgId id)
{
  const DgRow *row = &flow->comparison->rows[id];
  if (!row->present[DG_BEFORE] || !row->present[DG_AFTER])
    {
      dg_prose_add_sentence (text, "%s",
                             row->present[DG_AFTER] ? _ ("It appears only in After.")
                                                    : _ ("It appears only in Before."));
      return;
    }
  if (!flow->has_counts)
    return;

  gint64 own[DG_N_SIDES] = { 0, 0 };
  const gint64 before = count_outside_calls (flow, id, DG_BEFORE, &own[DG_BEFORE]);
  const gint64 after = count_outside_calls (flow, id, DG_AFTER, &own[DG_AFTER]);
  if (before == 1 && after == 1)
    dg_prose_add_sentence (text, "%s", _ ("Still called once."));
  else if (before == after && after > 0)
    dg_prose_add_sentence (text,
                           ngettext ("Still called %s time.", "Still called %s times.", after),
                           dg_text_count (after).text);
  else if (before != after)
    dg_prose_add_sentence (
        text, ngettext ("Called %s time instead of %s.", "Called %s times instead of %s.", after),
        dg_text_count (after).text, dg_text_count (before).text);
  if (fabs ((double) own[DG_AFTER] - (double) own[DG_BEFORE]) >
      LEAST_FACT_SHARE * (double) own[DG_BEFORE])
    dg_prose_add_sentence (text,
                           ngettext ("It calls itself %s time instead of %s.",
                                     "It calls itself %s times instead of %s.", own[DG_AFTER]),
                           dg_text_count (own[DG_AFTER]).text, dg_text_count (own[DG_BEFORE]).text);
}

static void
offer_fact (Fact facts[MAX_FACTS + 1], guint *n, Fact fact)
{
  guint place = *n;
  for (; place > 0 && facts[place - 1].weight < fact.weight; place--)
    facts[place] = facts[place - 1];
  facts[place] = fact;
  *n = MIN (*n + 1, MAX_FACTS);
}

/* The largest parts of @amount, largest first. */
static guint
find_facts (const DgFlow *flow, DgId row, double amount, Fact facts[MAX_FACTS + 1])
{
  const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, row);
  guint n = 0;
  offer_fact (facts, &n, (Fact){ DG_NO_ID, flow->rows[row].self / amount });
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCallFlow *call = &flow->calls[calls.ids[i]];
      offer_fact (facts, &n, (Fact){ calls.ids[i], (call->charged + call->returned) / amount });
    }
  while (n > 1 && facts[n - 1].weight < LEAST_FACT_SHARE * MIN (1, 2 * facts[0].weight))
    n--;
  return n;
}

static void
say_own_code (GString *text, const DgFlow *flow, DgId row)
{
  const DgCost before = dg_deltas_get_cost (flow->deltas, row, DG_SELF, DG_BEFORE);
  const DgCost after = dg_deltas_get_cost (flow->deltas, row, DG_SELF, DG_AFTER);
  if (before != 0 && after != 0)
    dg_prose_add_sentence (text, _ ("Its own code costs %s instead of %s."),
                           cost_text (flow, after).text, cost_text (flow, before).text);
  else if (after != 0)
    dg_prose_add_sentence (text, _ ("Its own code now costs %s."), cost_text (flow, after).text);
  else
    dg_prose_add_sentence (text, _ ("Its own code used to cost %s."),
                           cost_text (flow, before).text);
}

static gboolean
is_about_count (const DgFlow *flow, DgId id)
{
  return flow->has_counts &&
         fabs (flow->calls[id].charged) >= LEAST_FACT_SHARE * fabs (flow->calls[id].returned);
}

static void
say_counts (GString *text, const DgCall *call, const char *names, gboolean are_several)
{
  const gint64 after = call->count[DG_AFTER];
  const DgText now = dg_text_count (after);
  const DgText then = dg_text_count (call->count[DG_BEFORE]);
  if (after == 0)
    dg_prose_add_sentence (text, _ ("It no longer calls %s."), names);
  else if (call->count[DG_BEFORE] == 0)
    dg_prose_add_sentence (text,
                           are_several ? ngettext ("It now makes %s call each to %s.",
                                                   "It now makes %s calls each to %s.", after)
                                       : ngettext ("It now makes %s call to %s.",
                                                   "It now makes %s calls to %s.", after),
                           now.text, names);
  else
    dg_prose_add_sentence (text,
                           are_several
                               ? ngettext ("It makes %s call each to %s instead of %s.",
                                           "It makes %s calls each to %s instead of %s.", after)
                               : ngettext ("It makes %s call to %s instead of %s.",
                                           "It makes %s calls to %s instead of %s.", after),
                           now.text, names, then.text);
}

static void
say_call_cost (GString *text, const DgFlow *flow, DgId id, const char *name)
{
  const DgCost before = flow->deltas->sides[DG_BEFORE].call_costs[id];
  const DgCost after = flow->deltas->sides[DG_AFTER].call_costs[id];
  if (before != 0 && after != 0)
    dg_prose_add_sentence (text, _ ("Its calls to %s cost %s instead of %s."), name,
                           cost_text (flow, after).text, cost_text (flow, before).text);
  else if (after != 0)
    dg_prose_add_sentence (text, _ ("It now spends %s in %s."), cost_text (flow, after).text, name);
  else
    dg_prose_add_sentence (text, _ ("It no longer spends %s in %s."), cost_text (flow, before).text,
                           name);
}

/* Tells facts[0] together with the later calls that have the same counts, and drops those. */
static void
say_calls (GString *text, const DgFlow *flow, Fact *facts, guint *n_facts)
{
  const DgCall *call = &flow->comparison->calls[facts[0].call];
  const gboolean by_count = is_about_count (flow, facts[0].call);
  char *names[MAX_FACTS] = { name_callee (flow, facts[0].call) };
  guint n_names = 1;
  guint n_kept = 1;
  for (guint i = 1; i < *n_facts; i++)
    {
      const DgCall *other =
          facts[i].call != DG_NO_ID ? &flow->comparison->calls[facts[i].call] : NULL;
      if (by_count && other != NULL && is_about_count (flow, facts[i].call) &&
          other->count[DG_AFTER] == call->count[DG_AFTER] &&
          (other->count[DG_BEFORE] == call->count[DG_BEFORE] || call->count[DG_AFTER] == 0))
        names[n_names++] = name_callee (flow, facts[i].call);
      else
        facts[n_kept++] = facts[i];
    }
  *n_facts = n_kept;

  g_autofree char *list = list_names (names, n_names);
  const DgRow *callee = &flow->comparison->rows[call->callee];
  if (n_names == 1 && callee->inlined_into != DG_NO_ID && !callee->present[DG_AFTER])
    dg_prose_add_sentence (text, _ ("It now has %s inlined."), list);
  else if (by_count)
    say_counts (text, call, list, n_names > 1);
  else
    say_call_cost (text, flow, facts[0].call, list);
  if (!by_count && callee->evidence.reason == DG_REASON_CPU_VARIANT)
    dg_prose_add_sentence (text, "%s",
                           _ ("The two runs used variants of it for different processors."));
}

/* Where the facts that are told leave most of @amount out, says how many more there are. */
static void
say_what_is_left (GString *text, const DgFlow *flow, DgId row, double amount, double least_told)
{
  const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, row);
  double left = 0;
  guint n_left = 0;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCallFlow *call = &flow->calls[calls.ids[i]];
      const double weight = (call->charged + call->returned) / amount;
      if (weight <= 0 || weight >= least_told)
        continue;
      left += weight;
      n_left++;
    }
  if (left > 0.5)
    dg_prose_add_sentence (text,
                           ngettext ("The rest is in its calls to %s other function.",
                                     "The rest is in its calls to %s other functions.", n_left),
                           dg_text_count (n_left).text);
}

char *
dg_describe_function (const DgFlow *flow, DgId row, double amount)
{
  GString *text = g_string_new (NULL);
  say_how_often (text, flow, row);
  Fact facts[MAX_FACTS + 1];
  guint n_left = find_facts (flow, row, amount, facts);
  const double least_told = facts[n_left - 1].weight;
  for (Fact *fact = facts; n_left > 0; fact++, n_left--)
    if (fact->call == DG_NO_ID)
      say_own_code (text, flow, row);
    else
      say_calls (text, flow, fact, &n_left);
  say_what_is_left (text, flow, row, amount, least_told);
  return g_string_free (text, FALSE);
}

const char *
dg_title_runtime (DgSpentOn spent_on)
{
  return spent_on == DG_SPENT_ON_ALLOCATOR   ? _ ("Memory allocation")
         : spent_on == DG_SPENT_ON_COLLECTOR ? _ ("Garbage collection")
                                             : _ ("Dynamic loading");
}

/* The collector's outermost routine that runs at least half as often again on one side. */
static void
say_collections (GString *text, const DgFlow *flow, DgId most_changed)
{
  guint32 length = 0;
  g_autofree DgId *path = dg_flow_find_path (flow, most_changed, &length);
  for (guint32 i = 0; i < length; i++)
    {
      const gint64 before = flow->comparison->sides[DG_BEFORE].call_counts[path[i]];
      const gint64 after = flow->comparison->sides[DG_AFTER].call_counts[path[i]];
      if (flow->roles[path[i]] != DG_ROLE_COLLECTOR ||
          (double) MAX (before, after) <= LEAST_COLLECTIONS_GROWTH * (double) MIN (before, after))
        continue;
      g_autofree char *name = dg_title_function (flow, path[i]);
      dg_prose_add_sentence (
          text,
          ngettext ("%s runs %s time instead of %s.", "%s runs %s times instead of %s.", after),
          name, dg_text_count (after).text, dg_text_count (before).text);
      return;
    }
}

char *
dg_describe_runtime (const DgFlow *flow, DgSpentOn spent_on, const DgId *rows, guint n_rows)
{
  GString *text = g_string_new (
      !flow->has_calls && spent_on != DG_SPENT_ON_LOADER
          ? _ ("Without calls to compare, it is not known which caller causes this.")
      : spent_on == DG_SPENT_ON_ALLOCATOR
          ? _ ("The change is spread over the allocator, not tied to one caller.")
      : spent_on == DG_SPENT_ON_COLLECTOR
          ? _ ("The change is spread over the garbage collector, not tied to one caller.")
          : _ ("The change is in the loader, which maps libraries and looks up their symbols."));
  char *names[MAX_FACTS] = { NULL };
  n_rows = MIN (n_rows, MAX_FACTS);
  for (guint i = 0; i < n_rows; i++)
    names[i] = dg_title_function (flow, rows[i]);
  g_autofree char *list = list_names (names, n_rows);
  if (spent_on == DG_SPENT_ON_COLLECTOR && flow->has_counts)
    say_collections (text, flow, rows[0]);
  dg_prose_add_sentence (text, _ ("It is largest in %s."), list);
  return g_string_free (text, FALSE);
}

static double
get_growth_to_after (const DgFlow *flow, double growth)
{
  return flow->grown == DG_AFTER ? growth : 1 / growth;
}

const char *
dg_title_workload (const DgFlow *flow, double growth)
{
  return get_growth_to_after (flow, growth) > 1 ? _ ("The workload grew")
                                                : _ ("The workload shrank");
}

char *
dg_describe_workload (const DgFlow *flow, double growth, DgId origin, DgId call)
{
  GString *text = g_string_new (NULL);
  growth = get_growth_to_after (flow, growth);
  const double factor = MAX (growth, 1 / growth);
  dg_prose_add_sentence (
      text,
      growth > 1 ? _ ("Most functions grew alike, by a factor of %.*f, as with a larger input.")
                 : _ ("Most functions shrank alike, by a factor of %.*f, as with a smaller input."),
      factor < 1.5 ? 2 : 1, factor);
  if (origin != DG_NO_ID)
    {
      g_autofree char *name = dg_title_function (flow, origin);
      dg_prose_add_sentence (text, _ ("Most of that starts in %s."), name);
      g_autofree char *callee = call != DG_NO_ID ? name_callee (flow, call) : NULL;
      if (callee != NULL)
        say_counts (text, &flow->comparison->calls[call], callee, FALSE);
    }
  return g_string_free (text, FALSE);
}
