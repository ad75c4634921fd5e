#include "analysis/findings/regroup.h"

#include "analysis/matching/code-role.h"

static gboolean
is_on_one_side (const gboolean *present)
{
  return present[DG_BEFORE] != present[DG_AFTER];
}

/* The function of the program, on one side only, whose calls stand for most of @cause. */
static DgId
find_lone_callee (const DgFinding *cause, const DgComparison *comparison)
{
  DgId callee = DG_NO_ID;
  DgCost most = ABS (cause->delta) / 2;
  for (guint i = 0; i < cause->facts->len && dg_finding_is_in_program (cause); i++)
    {
      const DgFact *fact = dg_finding_get_fact (cause, i);
      const DgId row = fact->call != DG_NO_ID ? comparison->calls[fact->call].callee : DG_NO_ID;
      if (row != DG_NO_ID && is_on_one_side (comparison->rows[row].present) &&
          comparison->roles[row] == DG_ROLE_PROGRAM && ABS (fact->delta) > most)
        {
          callee = row;
          most = ABS (fact->delta);
        }
    }
  return callee;
}

/* When several callers change with one function that came or went, that function is the news. */
static void
join_callers_of_lone_functions (GPtrArray *causes, const DgDeltas *deltas)
{
  for (guint i = 0; i < causes->len; i++)
    {
      DgFinding *cause = g_ptr_array_index (causes, i);
      const DgId callee = find_lone_callee (cause, deltas->comparison);
      const DgCost largest = ABS (cause->delta);
      for (guint k = i + 1; k < causes->len && callee != DG_NO_ID; k++)
        if (find_lone_callee (g_ptr_array_index (causes, k), deltas->comparison) == callee)
          {
            const DgFinding *other = g_ptr_array_index (causes, k);
            const DgCost sum = dg_cost_add (cause->delta, other->delta);
            if (ABS (sum) > MAX (dg_finding_get_bound (deltas, callee, sum),
                                 dg_finding_get_bound (deltas, cause->row, sum)))
              continue;
            dg_finding_absorb (cause, other);
            g_ptr_array_remove_index (causes, k--);
          }
      /* One caller that has nearly all of it stays the one to name. */
      const DgCost size = ABS (cause->delta);
      if (callee != DG_NO_ID && size <= dg_finding_get_bound (deltas, callee, cause->delta) &&
          (size - largest > size / 4 ||
           size > dg_finding_get_bound (deltas, cause->row, cause->delta)))
        cause->row = callee;
    }
}

/* Directly, or through a function on one side only. */
static gboolean
calls_row (const DgComparison *comparison, DgId caller, DgId callee)
{
  g_auto (DgIdMap) callers = { 0 };
  const DgIdList to = dg_comparison_get_calls_to (comparison, callee);
  for (guint32 i = 0; i < to.n; i++)
    dg_id_map_set (&callers, comparison->calls[to.ids[i]].caller, 0);
  const DgIdList from = dg_comparison_get_calls_from (comparison, caller);
  for (guint32 i = 0; i < from.n; i++)
    {
      const DgId step = comparison->calls[from.ids[i]].callee;
      if (step == callee || (is_on_one_side (comparison->rows[step].present) &&
                             dg_id_map_get (&callers, step) != DG_NO_ID))
        return TRUE;
    }
  return FALSE;
}

/* A gain beside a loss in a caller and its callee. They are of about one size, or the total says
 * that no work was added or saved. */
static gboolean
look_like_move (const DgFinding *larger, const DgFinding *smaller, const DgDeltas *deltas)
{
  return dg_finding_is_in_program (larger) && dg_finding_is_in_program (smaller) &&
         (larger->delta < 0) != (smaller->delta < 0) &&
         (ABS (smaller->delta) > ABS (larger->delta) / 2 ||
          dg_is_slight_change (deltas, dg_deltas_get_total_delta (deltas))) &&
         (calls_row (deltas->comparison, larger->row, smaller->row) ||
          calls_row (deltas->comparison, smaller->row, larger->row));
}

static DgMove
cancel_moves (GPtrArray *causes, const DgDeltas *deltas)
{
  DgMove largest = { 0 };
  for (guint i = 0; i < causes->len; i++)
    for (guint k = i + 1; k < causes->len; k++)
      {
        DgFinding *cause = g_ptr_array_index (causes, i);
        const DgFinding *other = g_ptr_array_index (causes, k);
        if (!look_like_move (cause, other, deltas))
          continue;
        if (ABS (other->delta) > largest.amount)
          largest = other->delta < 0 ? (DgMove){ other->row, cause->row, -other->delta }
                                     : (DgMove){ cause->row, other->row, other->delta };
        dg_finding_absorb (cause, other);
        g_ptr_array_remove_index (causes, k);
        dg_findings_sort (causes, deltas->comparison);
        k = i;
      }
  return largest;
}

DgId
dg_finding_find_replaced_call (const DgFinding *finding, const DgComparison *comparison)
{
  const DgFact *main = dg_finding_get_fact (finding, 0);
  if (main->call == DG_NO_ID || !is_on_one_side (comparison->calls[main->call].present))
    return DG_NO_ID;
  const DgCall *call = &comparison->calls[main->call];
  DgId replaced = DG_NO_ID;
  /* It is made as often, or costs enough to matter beside the main one. */
  for (guint i = 1; i < finding->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (finding, i);
      const DgCall *other = fact->call != DG_NO_ID ? &comparison->calls[fact->call] : call;
      if (other->caller == call->caller && is_on_one_side (other->present) &&
          other->present[DG_AFTER] != call->present[DG_AFTER] &&
          (ABS (fact->delta) >= ABS (main->delta) / 10 ||
           (fact->kind == DG_FACT_CALL_COUNT &&
            dg_comparison_has_counts_of_call (comparison, fact->call) &&
            other->count[DG_BEFORE] == call->count[DG_AFTER] &&
            other->count[DG_AFTER] == call->count[DG_BEFORE])))
        replaced = fact->call;
    }
  return replaced;
}

DgMove
dg_causes_regroup (GPtrArray *causes, const DgDeltas *deltas)
{
  join_callers_of_lone_functions (causes, deltas);
  dg_findings_sort (causes, deltas->comparison);
  const DgMove move = cancel_moves (causes, deltas);
  for (guint i = 0; i < causes->len; i++)
    {
      DgFinding *cause = g_ptr_array_index (causes, i);
      if (dg_finding_is_in_program (cause) && dg_finding_get_fact (cause, 0)->call != DG_NO_ID)
        cause->kind = dg_finding_find_replaced_call (cause, deltas->comparison) != DG_NO_ID
                          ? DG_FINDING_REPLACED
                          : DG_FINDING_CALLS;
    }
  return move;
}
