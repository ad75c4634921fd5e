#include "analysis/findings/ranking.h"

#include <math.h>
#include <string.h>

#include "analysis/findings/workload.h"
#include "analysis/noise/noise.h"

/* A finding has at least this share of the net change and of the largest finding, */
#define LEAST_SHARE 0.05
/* and of the total. Times that were measured once need more, as their noise is unknown. */
#define LEAST_OF_TOTAL 0.0001
#define LEAST_OF_TOTAL_TIME 0.01
/* Cachegrind books library stubs as unnamed code and Callgrind books them with their callers, which
 * moves up to this share of the total. */
#define LEAST_OF_TOTAL_ACROSS_TOOLS 0.02

/* A function answers for the allocator or collector under it if its own work changed by this share
 * of that; for the allocator also if nearly all of that change is under it. */
#define LEAST_OWN_WORK 0.02
#define MOST_OF_ALLOCATOR 0.8
/* One busy function that owns this much of the change is its cause, even if all grew alike. */
#define SOLE_CAUSE_SHARE 0.7
#define BUSY_CALLS 16
/* Call counts this close are equal, and a function with equal counts that owns this share of the
 * change is an established cause. */
#define STEADY_COUNT_CHANGE 0.02
#define ESTABLISHED_SHARE 0.25

static gboolean
ranks_before (const DgFlow *flow, const DgCause *a, const DgCause *b)
{
  if (fabs (a->amount) != fabs (b->amount))
    return fabs (a->amount) > fabs (b->amount);
  return strcmp (flow->comparison->rows[a->row].name, flow->comparison->rows[b->row].name) < 0;
}

static void
offer (DgRanking *ranking, DgCause cause)
{
  guint place = ranking->n_causes;
  for (; place > 0 && ranks_before (ranking->flow, &cause, &ranking->causes[place - 1]); place--)
    ranking->causes[place] = ranking->causes[place - 1];
  ranking->causes[place] = cause;
  ranking->n_causes = MIN (ranking->n_causes + 1, DG_MAX_FINDINGS);
}

static gboolean
clears_noise (const DgFlow *flow, DgId row, double amount)
{
  if (flow->deltas->noise == NULL)
    return TRUE;
  for (DgMetric metric = 0; metric < (flow->has_calls ? DG_N_METRICS : 1); metric++)
    if (dg_flow_get_delta (flow, row, metric) * amount > 0 &&
        !dg_deltas_is_noise (flow->deltas, row, metric) &&
        /* A change further down must not vouch for a small one here. */
        fabs (amount) > 0.5 * (double) dg_deltas_get_margin (flow->deltas, row, metric))
      return TRUE;
  return FALSE;
}

guint
dg_cause_find_runtime_rows (const DgFlow *flow, const DgCause *cause,
                            DgId rows[DG_MAX_RUNTIME_ROWS])
{
  DgRanking ranking = { .flow = flow };
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    if (dg_flow_get_spent_on (flow, row) == cause->spent_on &&
        dg_flow_get_delta (flow, row, DG_SELF) * cause->amount > 0)
      offer (&ranking, (DgCause){ .row = row, .amount = dg_flow_get_delta (flow, row, DG_SELF) });
  guint n = 0;
  for (guint i = 0; i < ranking.n_causes && n < DG_MAX_RUNTIME_ROWS; i++)
    {
      /* Overloads share a short name, which is told once. */
      gboolean is_told = FALSE;
      for (guint k = 0; k < n; k++)
        is_told |= g_str_equal (flow->comparison->rows[rows[k]].name,
                                flow->comparison->rows[ranking.causes[i].row].name);
      if (!is_told)
        rows[n++] = ranking.causes[i].row;
    }
  return n;
}

static gboolean
answers_for (const DgFlow *flow, DgId row, DgSpentOn spent_on, double total)
{
  const double *owned = flow->rows[row].owned;
  if (spent_on == DG_SPENT_ON_CODE)
    return TRUE;
  if (spent_on == DG_SPENT_ON_LOADER || flow->roles[row] != DG_ROLE_PROGRAM || owned[spent_on] == 0)
    return FALSE;
  return owned[DG_SPENT_ON_CODE] / owned[spent_on] >= LEAST_OWN_WORK ||
         (spent_on == DG_SPENT_ON_ALLOCATOR && total != 0 &&
          owned[spent_on] / total >= MOST_OF_ALLOCATOR);
}

/* What a damaged profile lacks looks like a saving. */
static gboolean
may_be_damage (const DgFlow *flow, double amount)
{
  const DgSide cheaper = amount > 0 ? flow->base : flow->grown;
  return dg_comparison_get_profile (flow->comparison, cheaper)->damaged &&
         !dg_comparison_get_profile (flow->comparison, dg_side_other (cheaper))->damaged;
}

static void
rank_causes (DgRanking *ranking)
{
  const DgFlow *flow = ranking->flow;
  double totals[DG_N_SPENT_ON] = { 0 };
  double spread[DG_N_SPENT_ON] = { 0 };
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
      totals[spent_on] += flow->rows[row].owned[spent_on];

  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    {
      DgCause cause = { .kind = DG_CAUSE_FUNCTION, .row = row };
      for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
        *(answers_for (flow, row, spent_on, totals[spent_on]) ? &cause.amount
                                                              : &spread[spent_on]) +=
            flow->rows[row].owned[spent_on];
      if (cause.amount != 0 && clears_noise (flow, row, cause.amount) &&
          !may_be_damage (flow, cause.amount))
        offer (ranking, cause);
    }

  for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
    {
      ranking->sum += totals[spent_on];
      DgCause cause = { .kind = DG_CAUSE_RUNTIME,
                        .amount = spread[spent_on],
                        .spent_on = spent_on };
      DgId rows[DG_MAX_RUNTIME_ROWS];
      if (cause.amount == 0 || dg_cause_find_runtime_rows (flow, &cause, rows) == 0)
        continue;
      cause.row = rows[0];
      if (clears_noise (flow, cause.row, cause.amount) && !may_be_damage (flow, cause.amount))
        offer (ranking, cause);
    }
}

static double
get_net (const DgFlow *flow)
{
  return fabs ((double) dg_deltas_get_total_delta (flow->deltas));
}

static double
count_entries (const DgFlow *flow, DgId row, DgId caller)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  double count = 0;
  for (guint32 i = 0; i < calls.n; i++)
    if (dg_flow_call_enters (flow, calls.ids[i]) &&
        (caller == DG_NO_ID || flow->comparison->calls[calls.ids[i]].caller == caller))
      count += flow->counts[flow->base][calls.ids[i]];
  return count;
}

/* An interpreter's loop is called often while starting up, but one call runs the whole script. So
 * only the calls that the change came through count. */
static gboolean
changed_in_many_calls (const DgFlow *flow, const DgCause *cause)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, cause->row);
  double nested = 0;
  for (guint32 i = 0; i < calls.n; i++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      nested += (side == flow->grown ? 1 : -1) *
                ((double) flow->deltas->sides[side].call_costs[calls.ids[i]] -
                 dg_flow_get_entry_cost (flow, calls.ids[i], side));
  if (nested > 0.5 * cause->amount)
    return TRUE;

  guint32 length = 0;
  g_autofree DgId *path = dg_flow_find_path (flow, cause->row, &length);
  double share = 1;
  double count = BUSY_CALLS;
  for (guint32 i = 1; i < length; i++)
    {
      count = MAX (1, share * count_entries (flow, path[i], path[i - 1]));
      share = count / MAX (1, count_entries (flow, path[i], DG_NO_ID));
    }
  return count >= BUSY_CALLS;
}

static gboolean
is_sole_cause (const DgFlow *flow, const DgCause *cause)
{
  const gint64 calls = flow->comparison->sides[DG_BEFORE].call_counts[cause->row];
  return cause->amount >= SOLE_CAUSE_SHARE * get_net (flow) &&
         (cause->kind == DG_CAUSE_RUNTIME ||
          (flow->has_counts && calls >= BUSY_CALLS &&
           calls == flow->comparison->sides[DG_AFTER].call_counts[cause->row] &&
           changed_in_many_calls (flow, cause)));
}

/* The call whose changed count is most of @cause, or DG_NO_ID. */
static DgId
find_main_call (const DgFlow *flow, const DgCause *cause)
{
  const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, cause->row);
  for (guint32 i = 0; i < calls.n; i++)
    if (flow->calls[calls.ids[i]].charged / cause->amount > 0.5)
      return calls.ids[i];
  return DG_NO_ID;
}

/* If everything grew alike, ranks that and what is left beyond it. */
static void
rank_beyond_workload (DgFlow *flow, DgRanking *ranking)
{
  if (ranking->n_causes == 0 || is_sole_cause (flow, &ranking->causes[0]) ||
      dg_deltas_total_is_noise (flow->deltas) || may_be_damage (flow, 1))
    return;
  const double growth = dg_workload_find_growth (flow);
  if (growth == 1)
    return;

  const DgRanking plain = *ranking;
  DgId main_calls[DG_MAX_FINDINGS];
  for (guint i = 0; i < plain.n_causes; i++)
    main_calls[i] = find_main_call (flow, &plain.causes[i]);
  *ranking = (DgRanking){ .flow = flow, .workload = growth, .workload_origin = DG_NO_ID };
  dg_flow_run (flow, growth);
  rank_causes (ranking);

  DgCause workload = { DG_CAUSE_WORKLOAD, plain.causes[0].row, get_net (flow) - ranking->sum, 0 };
  for (guint i = 0; i < plain.n_causes; i++)
    {
      const double beyond = dg_flow_get_owned (flow, plain.causes[i].row);
      if (plain.causes[i].kind == DG_CAUSE_FUNCTION && flow->has_counts && workload.amount != 0 &&
          (plain.causes[i].amount - beyond) / workload.amount > 0.5)
        {
          workload.row = ranking->workload_origin = plain.causes[i].row;
          ranking->workload_call = main_calls[i];
        }
    }
  offer (ranking, workload);
}

static double
get_least_of_total (const DgDeltas *deltas)
{
  const DgTraits *before = dg_comparison_get_profile (deltas->comparison, DG_BEFORE)->traits;
  const DgTraits *after = dg_comparison_get_profile (deltas->comparison, DG_AFTER)->traits;
  if (before != after && before->is_exact && after->is_exact)
    return LEAST_OF_TOTAL_ACROSS_TOOLS;
  return dg_deltas_get_event (deltas)->unit == DG_UNIT_TIME && deltas->noise == NULL
             ? LEAST_OF_TOTAL_TIME
             : LEAST_OF_TOTAL;
}

static double
get_least_amount (const DgRanking *ranking)
{
  const DgDeltas *deltas = ranking->flow->deltas;
  const double total = fabs ((double) deltas->sides[ranking->flow->base].total);
  const double largest = ranking->n_causes > 0 ? fabs (ranking->causes[0].amount) : 0;
  const double least = MAX (LEAST_SHARE * MAX (get_net (ranking->flow), largest),
                            total * get_least_of_total (deltas));
  return MAX (least, 1);
}

static gboolean
is_called_as_before (const DgFlow *flow, const DgCause *cause)
{
  return fabs (flow->rows[cause->row].count_growth - 1) <= STEADY_COUNT_CHANGE;
}

/* New calls suggest that the function itself was edited. */
static gboolean
lies_in_new_calls (const DgFlow *flow, const DgCause *cause)
{
  const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, cause->row);
  double sum = 0;
  for (guint32 i = 0; i < calls.n; i++)
    if (!flow->comparison->calls[calls.ids[i]].present[flow->base])
      sum += flow->calls[calls.ids[i]].charged;
  return sum > 0.5 * cause->amount;
}

/* A function that is called differently may only be suffering from a change elsewhere, so it does
 * not lead over an established cause. */
static void
set_aside_possible_effect (DgRanking *ranking)
{
  const DgFlow *flow = ranking->flow;
  const DgCause *first = &ranking->causes[0];
  const DgCause *second = &ranking->causes[1];
  if (ranking->n_causes < 2 || ranking->workload != 1 || first->kind != DG_CAUSE_FUNCTION ||
      second->kind != DG_CAUSE_FUNCTION || first->amount < 0 ||
      second->amount < ESTABLISHED_SHARE * MAX (get_net (flow), first->amount) ||
      is_called_as_before (flow, first) || !is_called_as_before (flow, second) ||
      lies_in_new_calls (flow, first))
    return;
  ranking->possible_effect = *first;
  memmove (ranking->causes, second, --ranking->n_causes * sizeof *second);
}

void
dg_ranking_init (DgRanking *ranking, DgFlow *flow)
{
  *ranking = (DgRanking){ .flow = flow, .workload = 1, .workload_origin = DG_NO_ID };
  dg_flow_run (flow, 1);
  rank_causes (ranking);
  rank_beyond_workload (flow, ranking);

  const double least = get_least_amount (ranking);
  while (ranking->n_causes > 0 && fabs (ranking->causes[ranking->n_causes - 1].amount) < least)
    ranking->n_causes--;
  set_aside_possible_effect (ranking);
}
