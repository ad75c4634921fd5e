#include "analysis/findings/workload.h"

#include <math.h>

/* Functions below this share of the cost have no vote. */
#define LEAST_VOTING_SHARE 0.001
#define LEAST_GROWTH 1.05
#define LEAST_ALIKE_FUNCTIONS 3
#define LEAST_ALIKE_SHARE 0.6

typedef struct
{
  /* The logarithm of the growth of its self cost. */
  double growth;
  double cost;
} Vote;

static int
compare_votes (const void *a, const void *b)
{
  const Vote *x = a;
  const Vote *y = b;
  return (x->growth > y->growth) - (x->growth < y->growth);
}

/* Starting a program costs the same for every input, so the loader is left out. */
static GArray *
collect_votes (const DgFlow *flow, double *total)
{
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    if (flow->roles[row] != DG_ROLE_LOADER)
      *total += fabs (dg_flow_get_cost (flow, row, DG_SELF, flow->base));

  GArray *votes = g_array_new (FALSE, FALSE, sizeof (Vote));
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    {
      const double base = dg_flow_get_cost (flow, row, DG_SELF, flow->base);
      const double grown = dg_flow_get_cost (flow, row, DG_SELF, flow->grown);
      if (flow->roles[row] == DG_ROLE_LOADER || base <= LEAST_VOTING_SHARE * *total || grown <= 0)
        continue;
      const Vote vote = { log (grown / base), base };
      g_array_append_val (votes, vote);
    }
  g_array_sort (votes, compare_votes);
  return votes;
}

static double
find_median (const GArray *votes)
{
  double rest = 0;
  for (guint i = 0; i < votes->len; i++)
    rest += g_array_index (votes, Vote, i).cost / 2;
  for (guint i = 0; i < votes->len; i++)
    {
      rest -= g_array_index (votes, Vote, i).cost;
      if (rest <= 0)
        return g_array_index (votes, Vote, i).growth;
    }
  return 0;
}

double
dg_workload_find_growth (const DgFlow *flow)
{
  /* Normalising itself changes everything by one factor. */
  if (flow->deltas->sides[DG_AFTER].factor != 1)
    return 1;
  double total = 0;
  g_autoptr (GArray) votes = collect_votes (flow, &total);
  const double median = find_median (votes);
  if (fabs (median) < log (LEAST_GROWTH))
    return 1;

  /* Wide enough for n log n, and narrow enough to leave out what did not grow. */
  const double tolerance = MIN (0.25 * fabs (median), 0.1 + 0.06 * fabs (median));
  double voting_cost = 0;
  double alike_cost = 0;
  guint n_alike = 0;
  for (guint i = 0; i < votes->len; i++)
    {
      const Vote *vote = &g_array_index (votes, Vote, i);
      voting_cost += vote->cost;
      if (fabs (vote->growth - median) > tolerance)
        continue;
      alike_cost += vote->cost;
      n_alike++;
    }
  return n_alike >= LEAST_ALIKE_FUNCTIONS && n_alike * 2 >= votes->len &&
                 alike_cost >= LEAST_ALIKE_SHARE * voting_cost
             ? exp (median)
             : 1;
}
