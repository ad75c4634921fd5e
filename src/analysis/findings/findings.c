#include "analysis/findings/findings.h"

#include "analysis/findings/call-path.h"
#include "analysis/findings/causes.h"
#include "analysis/findings/join.h"
#include "analysis/findings/locate.h"
#include "analysis/findings/workload.h"
#include "analysis/noise/noise.h"

#define MAX_FINDINGS 5
/* A finding has at least this share of the net change and of the largest finding, */
#define LEAST_SHARE 0.05
/* and of the total. Times that were measured once need more, as their noise is unknown. */
#define LEAST_OF_TOTAL 0.0001
#define LEAST_OF_TOTAL_TIME 0.01
/* On a busy machine the same calls take over twice as long from one run to the next. A cause with
 * this share of all that moved shows a quiet one. */
#define MOST_SLOWDOWN_WHEN_BUSY 2.5
#define MOST_SLOWDOWN_WHEN_QUIET 1.5
#define LEAST_SHARE_WHEN_QUIET 0.9
/* A stack of this share can vanish from a profile that omits small ones. */
#define LEAST_OF_CUT_TOTAL 0.01
/* Cachegrind books library stubs as unnamed code and Callgrind books them with their callers, which
 * moves up to this share of the total. */
#define LEAST_OF_TOTAL_ACROSS_TOOLS 0.02
/* A cause of this share of the least finding can still become one, together with others. */
#define LEAST_CAUSE 0.1
/* Once a finding is this many times the net change, most of it cancels and shares say nothing. */
#define MOST_SHARE 2
#define MOST_SLIGHT_SHARE 1.2

gboolean
dg_findings_are_one_sided (const DgComparison *comparison)
{
  return !dg_comparison_get_profile (comparison, DG_BEFORE)->damaged !=
         !dg_comparison_get_profile (comparison, DG_AFTER)->damaged;
}

static double
get_least_of_total (const DgDeltas *deltas)
{
  const DgTraits *before = dg_comparison_get_profile (deltas->comparison, DG_BEFORE)->traits;
  const DgTraits *after = dg_comparison_get_profile (deltas->comparison, DG_AFTER)->traits;
  if (before != after && before->is_exact && after->is_exact)
    return LEAST_OF_TOTAL_ACROSS_TOOLS;
  if (before->omits_small_stacks || after->omits_small_stacks)
    return LEAST_OF_CUT_TOTAL;
  return dg_deltas_are_timed_once (deltas) ? LEAST_OF_TOTAL_TIME : LEAST_OF_TOTAL;
}

static double
get_size (const GPtrArray *findings, guint i)
{
  return i < findings->len ? (double) ABS (((DgFinding *) g_ptr_array_index (findings, i))->delta)
                           : 0;
}

static double
get_least_finding (const GPtrArray *findings, const DgDeltas *deltas)
{
  const double net = (double) ABS (dg_deltas_get_total_delta (deltas));
  const double total = (double) ABS (MIN (deltas->sides[0].total, deltas->sides[1].total));
  return MAX (MAX (LEAST_SHARE * MAX (net, get_size (findings, 0)), 1),
              total * get_least_of_total (deltas));
}

static void
drop_smaller (GPtrArray *findings, double least)
{
  while (findings->len > 0 && get_size (findings, findings->len - 1) < least)
    g_ptr_array_remove_index (findings, findings->len - 1);
}

/* Whether anything but the clock speaks for a time that was measured once: other call counts, an
 * edit in the code itself, or sheer size. */
static gboolean
is_more_than_timing (const GPtrArray *causes, guint index, const DgDeltas *deltas)
{
  const DgFinding *cause = causes->pdata[index];
  if (cause->kind == DG_FINDING_WORKLOAD ||
      (dg_location_is_edit (cause->location) && cause->location->edit < DG_EDIT_IN_CALLER))
    return TRUE;
  const DgFact *main = dg_finding_get_fact (cause, 0);
  double costs[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    costs[side] =
        (double) (main->call != DG_NO_ID ? deltas->sides[side].call_costs[main->call]
                                         : dg_deltas_get_cost (deltas, main->row, DG_SELF, side));
  double moved = 0;
  for (guint i = 0; i < causes->len; i++)
    moved += get_size (causes, i);
  const double by_chance = get_size (causes, index) >= LEAST_SHARE_WHEN_QUIET * moved
                               ? MOST_SLOWDOWN_WHEN_QUIET
                               : MOST_SLOWDOWN_WHEN_BUSY;
  return main->kind == DG_FACT_CALL_COUNT ||
         MAX (costs[0], costs[1]) > by_chance * MIN (costs[0], costs[1]);
}

static void
choose_items (DgFindings *findings, const DgDeltas *deltas)
{
  const double least_cause = get_least_finding (findings->causes, deltas);
  g_autoptr (GPtrArray) causes = g_ptr_array_new ();
  for (guint i = 0; i < findings->causes->len; i++)
    if (!dg_deltas_are_timed_once (deltas) || is_more_than_timing (findings->causes, i, deltas))
      g_ptr_array_add (causes, findings->causes->pdata[i]);
    else
      findings->omit_timing |= get_size (findings->causes, i) >= least_cause;
  GPtrArray *items = dg_causes_join (causes, deltas, least_cause);
  const double least = get_least_finding (items, deltas);
  drop_smaller (items, least);
  g_ptr_array_set_size (items, (gint) MIN (items->len, MAX_FINDINGS));

  /* Slight changes that cancel are what any rebuild gives. Margins tell that better. */
  const DgCost net = dg_deltas_get_total_delta (deltas);
  if (deltas->noise == NULL && get_size (items, 0) > MOST_SLIGHT_SHARE * (double) ABS (net) &&
      dg_is_slight_change (deltas, ((const DgFinding *) g_ptr_array_index (items, 0))->delta))
    g_ptr_array_set_size (items, 0);

  findings->items = items;
  findings->remainder = net;
  for (guint i = 0; i < items->len; i++)
    {
      DgFinding *item = g_ptr_array_index (items, i);
      item->path = dg_call_path_find (deltas, item->row);
      findings->remainder = dg_cost_delta (item->delta, findings->remainder);
    }
  if ((double) findings->move.amount < least || dg_deltas_are_timed_once (deltas))
    findings->move.amount = 0;
  findings->have_shares = get_size (items, 0) <= MOST_SHARE * (double) ABS (net) &&
                          !dg_deltas_total_is_noise (deltas) &&
                          !dg_findings_are_one_sided (deltas->comparison);
}

static gboolean
has_any_change (const DgDeltas *deltas)
{
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    if (dg_deltas_get_delta (deltas, row, DG_SELF) != 0)
      return TRUE;
  return FALSE;
}

static void
find_causes (DgFindings *findings, const DgDeltas *deltas, GCancellable *cancellable)
{
  g_auto (DgFlowGraph) graph;
  dg_flow_graph_init (&graph, deltas);
  if (g_cancellable_is_cancelled (cancellable))
    return;
  double explained = 0;
  g_ptr_array_unref (findings->causes);
  findings->causes = dg_causes_find (&graph, 1, &explained);
  if (g_cancellable_is_cancelled (cancellable))
    return;
  const double growth = dg_workload_separate (&graph, &findings->causes);
  findings->workload = graph.grown == DG_AFTER ? growth : 1 / growth;
  findings->move = dg_causes_regroup (findings->causes, deltas);
  drop_smaller (findings->causes, LEAST_CAUSE * get_least_finding (findings->causes, deltas));
}

DgFindings *
dg_findings_new (const DgDeltas *deltas, GCancellable *cancellable, GError **error)
{
  g_autoptr (DgFindings) findings = g_new0 (DgFindings, 1);
  findings->workload = 1;
  findings->causes = g_ptr_array_new ();
  findings->have_changes = !deltas->comparison->single && has_any_change (deltas);
  if (findings->have_changes)
    find_causes (findings, deltas, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  dg_causes_locate (findings->causes, deltas);
  choose_items (findings, deltas);
  return g_steal_pointer (&findings);
}

DgFindings *
dg_findings_relocate (const DgFindings *findings, const DgDeltas *deltas,
                      const GPtrArray *locations)
{
  DgFindings *result = g_new (DgFindings, 1);
  *result = (DgFindings){
    .have_changes = findings->have_changes,
    .workload = findings->workload,
    .move = findings->move,
    .causes = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_finding_free),
  };
  for (guint i = 0; i < findings->causes->len; i++)
    {
      DgFinding *cause = dg_finding_copy (g_ptr_array_index (findings->causes, i));
      g_ptr_array_add (result->causes, cause);
      for (guint k = 0; k < locations->len && dg_finding_is_in_program (cause); k++)
        if (((const DgLocation *) g_ptr_array_index (locations, k))->row == cause->row)
          {
            dg_location_unref (cause->location);
            cause->location = dg_location_ref (g_ptr_array_index (locations, k));
          }
    }
  choose_items (result, deltas);
  return result;
}

void
dg_findings_free (DgFindings *findings)
{
  g_clear_pointer (&findings->items, g_ptr_array_unref);
  g_ptr_array_unref (findings->causes);
  g_free (findings->changed_flags);
  dg_warnings_clear (&findings->notices);
  g_free (findings);
}
