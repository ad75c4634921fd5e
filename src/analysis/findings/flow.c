/* The way down. Each function takes the part of its change that no caller has claimed, keeps what
 * comes from its own code and from changed call counts, and passes the rest to its callees.
 * Every amount is a part of a measured delta, so none can be invented. */
#include "analysis/findings/flow.h"

#include <math.h>
#include <string.h>

/* One function, as its callers leave it. */
typedef struct
{
  DgId row;
  double workload;
  /* What its callers own of its change: the sum, and the sum of the sizes. */
  double claimed;
  double claimed_size;
  gboolean is_passed_anything;
  /* The growth of its cost and of its call count that is not its own doing. */
  double cost_growth;
  double count_growth;
  /* Which share of its increases, and of its decreases, is still unexplained. */
  double open_share[2];
} Visit;

/* The nearest to @value of the numbers between @base and @base times either factor. */
static double
clamp_to_growth (double value, double base, double factor, double other_factor)
{
  const double least = base * MIN (1, MIN (factor, other_factor));
  const double most = base * MAX (1, MAX (factor, other_factor));
  return CLAMP (value, MIN (least, most), MAX (least, most));
}

/* The part of a change that growth by anything up to these factors does not explain. */
static double
excess (double base, double grown, double factor, double other_factor)
{
  if (factor == 1 && other_factor == 1)
    return grown - base;
  return grown - clamp_to_growth (grown, base, factor, other_factor);
}

static double
get_call_cost (const DgFlow *flow, DgId call, DgSide side)
{
  return (double) flow->deltas->sides[side].call_costs[call];
}

static double
get_count (const DgFlow *flow, DgId call, DgSide side)
{
  return flow->has_counts ? flow->counts[side][call] * dg_flow_get_count_factor (flow, side) : 0;
}

static gboolean
is_steady (const DgFlow *flow, DgId call)
{
  return flow->has_counts && flow->counts[DG_BEFORE][call] == flow->counts[DG_AFTER][call];
}

static void
look_at_callers (DgFlow *flow, Visit *visit)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, visit->row);
  double counts[DG_N_SIDES] = { 0, 0 };
  gboolean has_other_callers = FALSE;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgId call = calls.ids[i];
      if (!dg_flow_call_enters (flow, call))
        continue;
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        counts[side] += get_count (flow, call, side);
      has_other_callers |= get_count (flow, call, DG_BEFORE) != get_count (flow, call, DG_AFTER);
      visit->is_passed_anything |= flow->calls[call].passed != 0;

      const double delta =
          get_call_cost (flow, call, flow->grown) - get_call_cost (flow, call, flow->base);
      const double entering = dg_flow_get_entry_cost (flow, call, flow->grown) -
                              dg_flow_get_entry_cost (flow, call, flow->base);
      const double claimed =
          delta != 0 ? entering * CLAMP (flow->calls[call].claimed / delta, 0, 1) : 0;
      visit->claimed += claimed;
      visit->claimed_size += fabs (claimed);
    }

  visit->count_growth = counts[flow->base] > 0 ? counts[flow->grown] / counts[flow->base]
                                               : dg_flow_get_count_factor (flow, flow->grown) /
                                                     dg_flow_get_count_factor (flow, flow->base);
  /* The same calls by another route, as when a caller was inlined, explain nothing. */
  if (flow->has_counts && has_other_callers && counts[DG_BEFORE] == counts[DG_AFTER] &&
      flow->roles[visit->row] == DG_ROLE_PROGRAM)
    {
      flow->rows[visit->row].is_rerouted = TRUE;
      visit->claimed = visit->claimed_size = 0;
    }

  const double base = dg_flow_get_cost (flow, visit->row, DG_INCLUSIVE, flow->base);
  visit->cost_growth = base > 0 ? MAX (0, visit->workload + visit->claimed / base) : 1;
}

static double
get_self_excess (const DgFlow *flow, const Visit *visit)
{
  return excess (dg_flow_get_cost (flow, visit->row, DG_SELF, flow->base),
                 dg_flow_get_cost (flow, visit->row, DG_SELF, flow->grown), visit->workload,
                 visit->cost_growth);
}

static double
get_call_excess (const DgFlow *flow, const Visit *visit, DgId call)
{
  const DgCall *ends = &flow->comparison->calls[call];
  if (ends->callee == ends->caller)
    return 0;
  /* More calls of the caller do not explain a call that is made as often as before. */

  return excess (get_call_cost (flow, call, flow->base), get_call_cost (flow, call, flow->grown),
                 visit->workload, is_steady (flow, call) ? 1 : visit->cost_growth);
}

static double
get_unclaimed (const DgFlow *flow, const Visit *visit)
{
  return excess (dg_flow_get_cost (flow, visit->row, DG_INCLUSIVE, flow->base),
                 dg_flow_get_cost (flow, visit->row, DG_INCLUSIVE, flow->grown), visit->workload,
                 1) -
         visit->claimed;
}

/* New callers may use a function differently, so its parts need not grow alike. Whatever exceeds
 * the unclaimed change, or cancels out, is put down to those callers, up to their claim. */
static void
find_open_shares (const DgFlow *flow, Visit *visit, DgIdList calls)
{
  visit->open_share[0] = visit->open_share[1] = visit->claimed_size == 0;
  if (visit->claimed_size == 0 || (!visit->is_passed_anything && visit->workload == 1))
    return;

  double sizes[2] = { 0, 0 };
  for (guint32 i = 0; i <= calls.n; i++)
    {
      const double part =
          i < calls.n ? get_call_excess (flow, visit, calls.ids[i]) : get_self_excess (flow, visit);
      sizes[part < 0] += fabs (part);
    }

  double open[2] = { sizes[0], sizes[1] };
  const double surplus = sizes[0] - sizes[1] - get_unclaimed (flow, visit);
  const double cut = MIN (MIN (fabs (surplus), visit->claimed_size), open[surplus < 0]);
  open[surplus < 0] -= cut;
  const double cancelled = MIN (visit->claimed_size - cut, MIN (open[0], open[1]));
  for (int sign = 0; sign < 2; sign++)
    visit->open_share[sign] = sizes[sign] > 0 ? (open[sign] - cancelled) / sizes[sign] : 0;
}

/* Which share of @amount, the open change of @call, comes from a changed count. Where the count and
 * the cost per call both changed, each gets the share of its logarithm. */
static double
get_count_share (const DgFlow *flow, const Visit *visit, DgId call, double amount)
{
  const DgCall *ends = &flow->comparison->calls[call];
  const double cost = get_call_cost (flow, call, flow->grown);
  if (!ends->present[DG_BEFORE] || !ends->present[DG_AFTER])
    return 1;
  if (!flow->has_counts || is_steady (flow, call))
    return 0;

  const double count = get_count (flow, call, flow->grown);
  const double expected = clamp_to_growth (count, get_count (flow, call, flow->base),
                                           visit->workload, visit->count_growth);
  if (count == expected)
    return 0;
  if (count <= 0 || expected <= 0 || cost <= 0 || cost - amount <= 0)
    return 1;
  const double cost_change = log (cost / (cost - amount));
  const double share = cost_change != 0 ? log (count / expected) / cost_change : 1;
  return CLAMP (share, 0, 1);
}

/* In a cycle, the cost of a call holds the caller's own nested activations a second time. */
static void
limit_to_unclaimed (DgFlow *flow, const Visit *visit, DgIdList calls)
{
  const double self = flow->rows[visit->row].self;
  double charged = 0;
  for (guint32 i = 0; i < calls.n; i++)
    charged += flow->calls[calls.ids[i]].charged;
  const double unclaimed = get_unclaimed (flow, visit);
  const double limited =
      CLAMP (self + charged, MIN (0, MIN (unclaimed, self)), MAX (0, MAX (unclaimed, self)));
  if (charged == 0 || limited == self + charged)
    return;
  const double share = (limited - self) / charged;
  for (guint32 i = 0; i < calls.n; i++)
    flow->calls[calls.ids[i]].charged *= share;
}

static gboolean
is_on_cycle (const DgFlow *flow, DgId row)
{
  return flow->comparison->sides[DG_BEFORE].cycle_of_row[row] != DG_NO_ID ||
         flow->comparison->sides[DG_AFTER].cycle_of_row[row] != DG_NO_ID;
}

static void
visit_row (DgFlow *flow, DgId row, double workload)
{
  Visit visit = { .row = row, .workload = workload, .cost_growth = 1, .count_growth = 1 };
  DgIdList calls = { NULL, 0 };
  if (flow->has_calls)
    {
      calls = dg_comparison_get_calls_from (flow->comparison, row);
      look_at_callers (flow, &visit);
    }
  flow->rows[row].count_growth = visit.count_growth;
  find_open_shares (flow, &visit, calls);

  const gboolean is_open = visit.open_share[0] != 0 || visit.open_share[1] != 0;
  const double self = get_self_excess (flow, &visit);
  flow->rows[row].self = self * visit.open_share[self < 0];
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgId id = calls.ids[i];
      DgCallFlow *call = &flow->calls[id];
      double amount = is_open ? get_call_excess (flow, &visit, id) : 0;
      amount *= visit.open_share[amount < 0];
      if (amount != 0)
        call->charged = amount * get_count_share (flow, &visit, id, amount);
      call->passed = amount - call->charged;
      call->claimed = excess (get_call_cost (flow, id, flow->base),
                              get_call_cost (flow, id, flow->grown), workload, 1) -
                      call->passed;
    }
  if (flow->has_calls && is_on_cycle (flow, row))
    limit_to_unclaimed (flow, &visit, calls);
}

void
dg_flow_run (DgFlow *flow, double workload)
{
  memset (flow->rows, 0, flow->comparison->n_rows * sizeof *flow->rows);
  memset (flow->calls, 0, flow->comparison->n_calls * sizeof *flow->calls);
  for (guint32 i = 0; i < flow->comparison->n_rows; i++)
    visit_row (flow, flow->order[i], workload);
  if (workload == 1)
    dg_flow_excuse_reentries (flow);
  dg_flow_return_to_callers (flow);
  dg_flow_settle_cycles (flow);
}
