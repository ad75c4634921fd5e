#include "report/findings/fact-sentences.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/findings/call-path.h"
#include "analysis/findings/regroup.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/prose.h"

/* A fact is told if it is at least this share of the largest. */
#define LEAST_FACT_SHARE 0.15

char *
dg_name_in_sentence (const DgComparison *comparison, DgId row)
{
  const char *name = comparison->rows[dg_look_through_trampolines (comparison, row)].name;
  return dg_plain_text (dg_name_is_unknown (name) ? _ ("unnamed code") : name, DG_QUOTED_CHARS);
}

char *
dg_names_in_sentence (const DgComparison *comparison, const DgId *rows, guint n_rows)
{
  g_autofree char *first = dg_name_in_sentence (comparison, rows[0]);
  g_autofree char *second = dg_name_in_sentence (comparison, rows[n_rows / 2]);
  g_autofree char *last = dg_name_in_sentence (comparison, rows[n_rows - 1]);
  return n_rows == 1 ? g_steal_pointer (&first)
         /* Translators: the names of two functions. */
         : n_rows == 2 ? g_strdup_printf (_ ("%s and %s"), first, last)
                       /* Translators: the names of three functions. */
                       : g_strdup_printf (_ ("%s, %s and %s"), first, second, last);
}

static DgText
cost_text (const DgFactWriter *writer, DgCost cost)
{
  return dg_text_side_cost (writer->deltas, cost, writer->style);
}

void
dg_facts_say_how_often (const DgFactWriter *writer, DgId row)
{
  const DgComparison *comparison = writer->deltas->comparison;
  const gboolean *present = comparison->rows[row].present;
  if (!present[DG_BEFORE] || !present[DG_AFTER])
    {
      dg_prose_add_sentence (writer->text, "%s",
                             present[DG_AFTER] ? _ ("It appears only in After.")
                                               : _ ("It appears only in Before."));
      return;
    }
  const gboolean was_inlined = comparison->sides[DG_BEFORE].is_inlined[row];
  const gboolean is_inlined = comparison->sides[DG_AFTER].is_inlined[row];
  if (was_inlined || is_inlined)
    dg_prose_add_sentence (writer->text, "%s",
                           was_inlined == is_inlined ? _ ("It is inlined.")
                           : is_inlined              ? _ ("It is now inlined.")
                                                     : _ ("It was inlined before."));
  if (!dg_comparison_has_row_counts (comparison, row))
    return;

  /* With the calls that it makes to itself, as in the table. */
  const gint64 before = comparison->sides[DG_BEFORE].call_counts[row];
  const gint64 after = comparison->sides[DG_AFTER].call_counts[row];
  if (before == 1 && after == 1)
    dg_prose_add_sentence (writer->text, "%s", _ ("Still called once."));
  else if (before == after && after > 0)
    dg_prose_add_sentence (writer->text,
                           ngettext ("Still called %s time.", "Still called %s times.", after),
                           dg_text_count (after).text);
  else if (before != after)
    dg_prose_add_sentence (
        writer->text,
        ngettext ("Called %s time instead of %s.", "Called %s times instead of %s.", after),
        dg_text_count (after).text, dg_text_count (before).text);

  const DgIdList calls = dg_comparison_get_calls_from (comparison, row);
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCall *call = &comparison->calls[calls.ids[i]];
      const double change = (double) call->count[DG_AFTER] - (double) call->count[DG_BEFORE];
      if (call->callee == row && dg_comparison_has_counts_of_call (comparison, calls.ids[i]) &&
          fabs (change) > LEAST_FACT_SHARE * (double) call->count[DG_BEFORE])
        dg_prose_add_sentence (writer->text,
                               ngettext ("It calls itself %s time instead of %s.",
                                         "It calls itself %s times instead of %s.",
                                         call->count[DG_AFTER]),
                               dg_text_count (call->count[DG_AFTER]).text,
                               dg_text_count (call->count[DG_BEFORE]).text);
    }
}

static void
say_own_code (const DgFactWriter *writer, DgId row)
{
  const DgCost before = dg_deltas_get_cost (writer->deltas, row, DG_SELF, DG_BEFORE);
  const DgCost after = dg_deltas_get_cost (writer->deltas, row, DG_SELF, DG_AFTER);
  if (before != 0 && after != 0)
    dg_prose_add_sentence (writer->text, _ ("Its own code costs %s instead of %s."),
                           cost_text (writer, after).text, cost_text (writer, before).text);
  else if (after != 0)
    dg_prose_add_sentence (writer->text, _ ("Its own code now costs %s."),
                           cost_text (writer, after).text);
  else
    dg_prose_add_sentence (writer->text, _ ("Its own code used to cost %s."),
                           cost_text (writer, before).text);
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

void
dg_facts_say_counts (const DgFactWriter *writer, DgId call)
{
  const DgComparison *comparison = writer->deltas->comparison;
  g_autofree char *name = dg_name_in_sentence (comparison, comparison->calls[call].callee);
  if (dg_comparison_has_counts_of_call (comparison, call))
    say_counts (writer->text, &comparison->calls[call], name, FALSE);
}

static void
say_call_cost (const DgFactWriter *writer, DgId call, const char *name)
{
  const DgCost before = writer->deltas->sides[DG_BEFORE].call_costs[call];
  const DgCost after = writer->deltas->sides[DG_AFTER].call_costs[call];
  if (before != 0 && after != 0)
    dg_prose_add_sentence (writer->text, _ ("Its calls to %s cost %s instead of %s."), name,
                           cost_text (writer, after).text, cost_text (writer, before).text);
  else if (after != 0)
    dg_prose_add_sentence (writer->text, _ ("It now spends %s in %s."),
                           cost_text (writer, after).text, name);
  else
    dg_prose_add_sentence (writer->text, _ ("It no longer spends %s in %s."),
                           cost_text (writer, before).text, name);
}

static void
say_replacement (const DgFactWriter *writer, DgId call, DgId other)
{
  const DgComparison *comparison = writer->deltas->comparison;
  const DgId new = comparison->calls[call].present[DG_AFTER] ? call : other;
  const DgId old = new == call ? other : call;
  g_autofree char *new_name = dg_name_in_sentence (comparison, comparison->calls[new].callee);
  g_autofree char *old_name = dg_name_in_sentence (comparison, comparison->calls[old].callee);
  /* Translators: a function and what its calls cost, then another and what its calls did. */
  dg_prose_add_sentence (writer->text, _ ("It calls %s (%s) instead of %s (%s)."), new_name,
                         cost_text (writer, writer->deltas->sides[DG_AFTER].call_costs[new]).text,
                         old_name,
                         cost_text (writer, writer->deltas->sides[DG_BEFORE].call_costs[old]).text);
}

/* A caller that is on one side only stands between them, or the counts are of another level of a
 * recursion, when the row's counts are equal after all. */
static gboolean
is_about_count (const DgFact *fact, const DgComparison *comparison)
{
  return fact->kind == DG_FACT_CALL_COUNT &&
         dg_comparison_has_counts_of_call (comparison, fact->call) &&
         comparison->calls[fact->call].count[DG_BEFORE] !=
             comparison->calls[fact->call].count[DG_AFTER];
}

/* Tells facts[0] together with the later calls that have the same counts, and drops those. */
static void
say_calls (const DgFactWriter *writer, const DgFact **facts, guint *n_facts)
{
  const DgComparison *comparison = writer->deltas->comparison;
  const DgCall *call = &comparison->calls[facts[0]->call];
  const DgRow *callee = &comparison->rows[call->callee];
  const gboolean by_count = is_about_count (facts[0], comparison);
  DgId callees[DG_MAX_LISTED] = { call->callee };
  guint n_callees = 1;
  guint n_kept = 1;
  for (guint i = 1; i < *n_facts; i++)
    {
      const DgCall *other =
          is_about_count (facts[i], comparison) ? &comparison->calls[facts[i]->call] : NULL;
      if (by_count && other != NULL && other->count[DG_AFTER] == call->count[DG_AFTER] &&
          (other->count[DG_BEFORE] == call->count[DG_BEFORE] || call->count[DG_AFTER] == 0))
        callees[n_callees++] = other->callee;
      else
        facts[n_kept++] = facts[i];
    }
  *n_facts = n_kept;

  g_autofree char *list = dg_names_in_sentence (comparison, callees, n_callees);
  if (n_callees == 1 && callee->inlined_into != DG_NO_ID && !callee->present[DG_AFTER])
    dg_prose_add_sentence (writer->text, _ ("It now has %s inlined."), list);
  else if (by_count)
    say_counts (writer->text, call, list, n_callees > 1);
  else
    say_call_cost (writer, facts[0]->call, list);
  if (!by_count && callee->evidence.reason == DG_REASON_CPU_VARIANT)
    dg_prose_add_sentence (writer->text, "%s",
                           _ ("The two runs used variants of it for different processors."));
}

void
dg_facts_say (const DgFactWriter *writer, const DgFinding *finding, DgId row)
{
  const DgComparison *comparison = writer->deltas->comparison;
  const DgFact *told[DG_MAX_LISTED];
  guint n_told = 0;
  double all = 0;
  double left = 0;
  for (guint i = 0; i < finding->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (finding, i);
      const double share = (double) fact->delta / (double) (n_told > 0 ? told[0] : fact)->delta;
      if (fact->row != row || share <= 0 ||
          (fact->call != DG_NO_ID && comparison->calls[fact->call].callee == row))
        continue;
      all += share;
      if (n_told < DG_MAX_LISTED && share >= LEAST_FACT_SHARE && fact->kind != DG_FACT_OTHER)
        told[n_told++] = fact;
      else
        left += share;
    }
  if (n_told == 0)
    say_own_code (writer, row);

  const DgId replaced = n_told > 0 && told[0] == dg_finding_get_fact (finding, 0)
                            ? dg_finding_find_replaced_call (finding, comparison)
                            : DG_NO_ID;
  for (const DgFact **fact = told; n_told > 0; fact++, n_told--)
    if ((*fact)->call == DG_NO_ID)
      say_own_code (writer, row);
    else if (fact == told && replaced != DG_NO_ID)
      say_replacement (writer, (*fact)->call, replaced);
    else
      say_calls (writer, fact, &n_told);
  if (left > all / 2)
    dg_prose_add_sentence (writer->text, "%s", _ ("The rest is spread over its other calls."));
}

char *
dg_fact_dup_title (const DgFact *fact, const char *heading, const DgComparison *comparison)
{
  if (fact->kind >= DG_FACT_WORKLOAD)
    return g_strdup (fact->kind == DG_FACT_WORKLOAD ? _ ("Growth that all functions share")
                                                    : _ ("Smaller changes"));
  g_autofree char *name = dg_name_in_sentence (comparison, fact->row);
  if (fact->call == DG_NO_ID)
    /* Translators: the own code of a function, without what it calls. */
    return g_strdup_printf (_ ("%s itself"), name);
  g_autofree char *callee = dg_name_in_sentence (comparison, comparison->calls[fact->call].callee);
  return g_str_equal (name, heading) ? g_strdup_printf (_ ("Calls to %s"), callee)
                                     : g_strdup_printf (_ ("Calls from %s to %s"), name, callee);
}

char *
dg_fact_dup_counts (const DgFact *fact, const DgComparison *comparison)
{
  if (fact->kind >= DG_FACT_WORKLOAD || fact->call == DG_NO_ID ||
      !dg_comparison_has_counts_of_call (comparison, fact->call))
    return g_strdup ("");
  const gint64 *counts = comparison->calls[fact->call].count;
  const DgText after = dg_text_count (counts[DG_AFTER]);
  const DgText both =
      counts[DG_BEFORE] == counts[DG_AFTER]
          ? after
          : dg_text_printf ("%s → %s", dg_text_count (counts[DG_BEFORE]).text, after.text);
  /* Translators: a count, or two such as "0 → 20". */
  return g_strdup_printf (ngettext ("%s call", "%s calls", counts[DG_AFTER]), both.text);
}
