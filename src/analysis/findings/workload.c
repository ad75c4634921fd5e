#include "analysis/findings/workload.h"

#include <math.h>

#define LEAST_GROWTH 1.05
#define LEAST_ALIKE_FUNCTIONS 3
/* A function has a vote if it has this share of the cost, or this many calls. */
#define LEAST_VOTING_SHARE 0.001
#define LEAST_VOTING_CALLS 16
/* The share of the votes' weight that has to agree. */
#define COST_MAJORITY 0.6
#define CALL_MAJORITY 0.75
/* Fixed work, such as start-up, is many small functions. They abstain if they have at most this
 * share of the cost, and then more of the others have to agree. */
#define MOST_FIXED_SHARE 0.35
#define LEAST_ALIKE_BESIDE_FIXED 5

typedef struct
{
  /* A logarithm. */
  double growth;
  double weight;
} Vote;

typedef struct
{
  const DgFlow *flow;
  /* The cost of the cheaper run, and the part of it in functions that hardly changed. */
  double total;
  double fixed;
  gboolean without_fixed;
} Poll;

static int
compare_votes (const void *a, const void *b)
{
  const Vote *x = a;
  const Vote *y = b;
  return (x->growth > y->growth) - (x->growth < y->growth);
}

static void
add_vote (GArray *votes, double base, double grown, double weight)
{
  if (grown <= 0)
    return;
  const Vote vote = { log (grown / base), weight };
  g_array_append_val (votes, vote);
}

static gboolean
is_fixed (const DgFlow *flow, DgId row)
{
  return fabs (dg_flow_get_delta (flow, row, DG_SELF)) <=
         (LEAST_GROWTH - 1) * dg_flow_get_cost (flow, row, DG_SELF, flow->base);
}

/* Starting a program costs the same for every input, so the loader is left out. */
static Poll
measure_run (const DgFlow *flow)
{
  Poll poll = { .flow = flow };
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    if (flow->roles[row] != DG_ROLE_LOADER)
      {
        const double base = fabs (dg_flow_get_cost (flow, row, DG_SELF, flow->base));
        poll.total += base;
        poll.fixed += is_fixed (flow, row) ? base : 0;
      }
  return poll;
}

static gboolean
abstains (const Poll *poll, DgId row)
{
  return poll->flow->roles[row] == DG_ROLE_LOADER ||
         (poll->without_fixed && is_fixed (poll->flow, row));
}

static void
vote_by_cost (const Poll *poll, GArray *votes)
{
  const DgFlow *flow = poll->flow;
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    {
      const double base = dg_flow_get_cost (flow, row, DG_SELF, flow->base);
      if (base > LEAST_VOTING_SHARE * poll->total && !abstains (poll, row))
        add_vote (votes, base, dg_flow_get_cost (flow, row, DG_SELF, flow->grown), base);
    }
}

/* This one works where a function that is worse than linear has most of the cost. */
static void
vote_by_calls (const Poll *poll, GArray *votes)
{
  const DgFlow *flow = poll->flow;
  const gint64 *base = flow->comparison->sides[flow->base].call_counts;
  const gint64 *grown = flow->comparison->sides[flow->grown].call_counts;
  const gint64 least_calls = poll->without_fixed ? 2 : LEAST_VOTING_CALLS;
  for (DgId row = 0; flow->has_counts && row < flow->comparison->n_rows; row++)
    if (flow->roles[row] == DG_ROLE_PROGRAM && base[row] >= least_calls && !abstains (poll, row))
      add_vote (votes, (double) base[row], (double) grown[row], 1);
}

/* The growth that most votes are near, or 1. */
static double
count_votes (GArray *votes, double majority, guint least_alike)
{
  const Vote *all = (const Vote *) (void *) votes->data;
  double total = 0;
  double grown = 0;
  for (guint i = 0; i < votes->len; i++)
    {
      total += all[i].weight;
      grown += fabs (all[i].growth) >= log (LEAST_GROWTH) ? all[i].weight : 0;
    }
  if (votes->len < least_alike || grown * 2 < total)
    return 1;

  g_array_sort (votes, compare_votes);
  guint middle = 0;
  for (double rest = total / 2; middle + 1 < votes->len && rest > all[middle].weight; middle++)
    rest -= all[middle].weight;
  const double median = all[middle].growth;

  /* Wide enough for n log n, and narrow enough to leave out what did not grow. */
  const double tolerance = MIN (0.25 * fabs (median), 0.1 + 0.06 * fabs (median));
  double alike = 0;
  guint n_alike = 0;
  for (guint i = 0; i < votes->len; i++)
    if (fabs (all[i].growth - median) <= tolerance)
      {
        alike += all[i].weight;
        n_alike++;
      }
  return fabs (median) >= log (LEAST_GROWTH) && n_alike >= least_alike &&
                 n_alike * 2 >= votes->len && alike >= majority * total
             ? exp (median)
             : 1;
}

static double
hold_poll (const Poll *poll)
{
  const guint least_alike = poll->without_fixed ? LEAST_ALIKE_BESIDE_FIXED : LEAST_ALIKE_FUNCTIONS;
  g_autoptr (GArray) votes = g_array_new (FALSE, FALSE, sizeof (Vote));
  vote_by_cost (poll, votes);
  const double growth = count_votes (votes, COST_MAJORITY, least_alike);
  if (growth != 1)
    return growth;
  vote_by_calls (poll, g_array_set_size (votes, 0));
  return count_votes (votes, CALL_MAJORITY, least_alike);
}

double
dg_workload_find_growth (const DgFlow *flow)
{
  /* Normalising itself changes everything by one factor. */
  if (flow->deltas->sides[DG_AFTER].factor != 1)
    return 1;
  Poll poll = measure_run (flow);
  const double growth = hold_poll (&poll);
  if (growth != 1 || poll.fixed > MOST_FIXED_SHARE * poll.total)
    return growth;

  poll.without_fixed = TRUE;
  const double of_rest = hold_poll (&poll);
  /* A few functions that grew alike are no workload unless the whole run followed. */
  const double net = fabs ((double) dg_deltas_get_total_delta (flow->deltas));
  return of_rest > 1 && net >= COST_MAJORITY * (of_rest - 1) * poll.total ? of_rest : 1;
}
