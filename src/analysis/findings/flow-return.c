/* The way back up. Callers are refunded for a function that turned out to own its change, and
 * library code hands what it owns to the program that called it. */
#include <math.h>

#include "analysis/findings/flow.h"

static gboolean
comes_from_above (const DgFlow *flow, DgId call)
{
  const DgCall *ends = &flow->comparison->calls[call];
  return flow->place[ends->caller] < flow->place[ends->callee] && dg_flow_call_enters (flow, call);
}

/* Takes @amount off the claim on @call: off the caller's own charge, and the rest further up. */
static void
refund_call (DgFlow *flow, DgId id, double amount, double *refunds)
{
  DgCallFlow *call = &flow->calls[id];
  if (call->claimed == 0)
    return;
  const double own_part = amount * CLAMP (call->charged / call->claimed, 0, 1);
  call->charged -= own_part;
  refunds[flow->comparison->calls[id].caller] += amount - own_part;
}

static void
refund_callers (DgFlow *flow, DgId row, double *refunds)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  const gboolean is_rerouted = flow->rows[row].is_rerouted;
  const double refund = refunds[row];
  double claimed = 0;
  for (guint32 i = 0; i < calls.n; i++)
    if (comes_from_above (flow, calls.ids[i]) && flow->calls[calls.ids[i]].claimed * refund > 0)
      claimed += flow->calls[calls.ids[i]].claimed;

  for (guint32 i = 0; i < calls.n; i++)
    {
      const double claim = flow->calls[calls.ids[i]].claimed;
      if (comes_from_above (flow, calls.ids[i]) && (is_rerouted || claim * refund > 0))
        refund_call (flow, calls.ids[i], is_rerouted ? claim : claim * MIN (1, refund / claimed),
                     refunds);
    }
}

/* A stub stands for the function behind it. */
static DgSpentOn
get_spent_on_callee (const DgFlow *flow, DgId call)
{
  return dg_flow_get_spent_on (flow,
                               dg_flow_look_through (flow, flow->comparison->calls[call].callee));
}

static void
add_up_row (DgFlow *flow, DgId row)
{
  double *owned = flow->rows[row].owned;
  const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, row);
  owned[DG_SPENT_ON_CODE] += flow->rows[row].self;
  for (guint32 i = 0; i < calls.n; i++)
    if (flow->calls[calls.ids[i]].charged != 0)
      owned[get_spent_on_callee (flow, calls.ids[i])] += flow->calls[calls.ids[i]].charged;

  const DgSpentOn own = dg_flow_get_spent_on (flow, row);
  for (DgSpentOn other = 0; other < DG_N_SPENT_ON; other++)
    if (own != DG_SPENT_ON_CODE && other != own)
      {
        owned[own] += owned[other];
        owned[other] = 0;
      }
}

/* Callers answer for a change by how much of it they passed down; failing that, by their cost. */
static double
weigh_caller (const DgFlow *flow, DgId call, double amount, const guint8 *leads_to_program)
{
  if (!comes_from_above (flow, call) || !leads_to_program[flow->comparison->calls[call].caller])
    return 0;
  const double passed = flow->calls[call].passed;
  return (passed * amount > 0 ? fabs (passed) : 0) +
         1e-9 * fabs (dg_flow_get_entry_cost (flow, call, DG_BEFORE) +
                      dg_flow_get_entry_cost (flow, call, DG_AFTER));
}

static void
hand_up (DgFlow *flow, DgId row, DgSpentOn spent_on, const guint8 *leads_to_program)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  const double amount = flow->rows[row].owned[spent_on];
  double total = 0;
  for (guint32 i = 0; i < calls.n; i++)
    total += weigh_caller (flow, calls.ids[i], amount, leads_to_program);
  if (total == 0)
    return;

  flow->rows[row].owned[spent_on] = 0;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const double part =
          amount * (weigh_caller (flow, calls.ids[i], amount, leads_to_program) / total);
      flow->calls[calls.ids[i]].returned += part;
      flow->rows[flow->comparison->calls[calls.ids[i]].caller].owned[spent_on] += part;
    }
}

/* Per row: it is the program's own code, or is called from there. */
static guint8 *
find_rows_under_program (const DgFlow *flow)
{
  guint8 *is_under = g_new0 (guint8, flow->comparison->n_rows + 1);
  for (guint32 i = 0; i < flow->comparison->n_rows; i++)
    {
      const DgId row = flow->order[i];
      const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
      is_under[row] = flow->roles[row] == DG_ROLE_PROGRAM;
      for (guint32 k = 0; k < calls.n && !is_under[row]; k++)
        is_under[row] = is_under[flow->comparison->calls[calls.ids[k]].caller];
    }
  return is_under;
}

void
dg_flow_return_to_callers (DgFlow *flow)
{
  g_autofree guint8 *leads_to_program = find_rows_under_program (flow);
  g_autofree double *refunds = g_new0 (double, flow->comparison->n_rows + 1);
  for (guint32 i = flow->comparison->n_rows; i-- > 0;)
    {
      const DgId row = flow->order[i];
      if (flow->rows[row].is_rerouted || refunds[row] != 0)
        refund_callers (flow, row, refunds);
      add_up_row (flow, row);
      if (!flow->has_calls || flow->roles[row] == DG_ROLE_PROGRAM)
        continue;
      for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
        if (flow->rows[row].owned[spent_on] != 0)
          hand_up (flow, row, spent_on, leads_to_program);
    }
}
