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

typedef struct
{
  /* A logarithm. */
  double growth;
  double weight;
} Vote;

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

/* Starting a program costs the same for every input, so the loader has no vote. */
static void
vote_by_cost (const DgFlow *flow, GArray *votes)
{
  double total = 0;
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    if (flow->roles[row] != DG_ROLE_LOADER)
      total += fabs (dg_flow_get_cost (flow, row, DG_SELF, flow->base));
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    {
      const double base = dg_flow_get_cost (flow, row, DG_SELF, flow->base);
      if (flow->roles[row] != DG_ROLE_LOADER && base > LEAST_VOTING_SHARE * total)
        add_vote (votes, base, dg_flow_get_cost (flow, row, DG_SELF, flow->grown), base);
    }
}

/* This one works where a function that is worse than linear has most of the cost. */
static void
vote_by_calls (const DgFlow *flow, GArray *votes)
{
  const gint64 *base = flow->comparison->sides[flow->base].call_counts;
  const gint64 *grown = flow->comparison->sides[flow->grown].call_counts;
  for (DgId row = 0; flow->has_counts && row < flow->comparison->n_rows; row++)
    if (flow->roles[row] == DG_ROLE_PROGRAM && base[row] >= LEAST_VOTING_CALLS)
      add_vote (votes, (double) base[row], (double) grown[row], 1);
}

/* The growth that most votes are near, or 1. */
static double
count_votes (GArray *votes, double majority)
{
  const Vote *all = (const Vote *) (void *) votes->data;
  double total = 0;
  double grown = 0;
  for (guint i = 0; i < votes->len; i++)
    {
      total += all[i].weight;
      grown += fabs (all[i].growth) >= log (LEAST_GROWTH) ? all[i].weight : 0;
    }
  if (votes->len < LEAST_ALIKE_FUNCTIONS || grown * 2 < total)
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
  return fabs (median) >= log (LEAST_GROWTH) && n_alike >= LEAST_ALIKE_FUNCTIONS &&
                 n_alike * 2 >= votes->len && alike >= majority * total
             ? exp (median)
             : 1;
}

double
dg_workload_find_growth (const DgFlow *flow)
{
  /* Normalising itself changes everything by one factor. */
  if (flow->deltas->sides[DG_AFTER].factor != 1)
    return 1;
  g_autoptr (GArray) votes = g_array_new (FALSE, FALSE, sizeof (Vote));
  vote_by_cost (flow, votes);
  const double growth = count_votes (votes, COST_MAJORITY);
  if (growth != 1)
    return growth;
  vote_by_calls (flow, g_array_set_size (votes, 0));
  return count_votes (votes, CALL_MAJORITY);
}
