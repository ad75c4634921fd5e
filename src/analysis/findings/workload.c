#include "analysis/findings/workload.h"

#include <math.h>

#include "analysis/findings/call-path.h"
#include "analysis/findings/causes.h"
#include "analysis/noise/noise.h"

#define LEAST_GROWTH 1.05
#define LEAST_ALIKE_FUNCTIONS 3
/* A function has a vote if it has this share of the cost, or this many calls. */
#define LEAST_VOTING_SHARE 0.001
#define BUSY_CALLS 16
/* The share of the votes' weight that has to agree. */
#define COST_MAJORITY 0.6
#define CALL_MAJORITY 0.75
/* Fixed work, such as start-up, is many small functions. They abstain if they have at most this
 * share of the cost, and then more of the others have to agree. */
#define MOST_FIXED_SHARE 0.35
#define LEAST_ALIKE_BESIDE_FIXED 5
/* One busy function that owns this much of the change is its cause, even if all grew alike. */
#define SOLE_CAUSE_SHARE 0.7

typedef struct
{
  /* A logarithm. */
  double growth;
  double weight;
} Vote;

typedef struct
{
  const DgFlowGraph *graph;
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
is_fixed (const DgFlowGraph *graph, DgId row)
{
  const DgFlowValue self = dg_flow_graph_get_cost (graph, row, DG_SELF);
  return fabs (dg_flow_value_get_delta (self)) <= (LEAST_GROWTH - 1) * self.base;
}

/* Starting a program costs the same for every input, so the loader is left out. */
static Poll
measure_run (const DgFlowGraph *graph)
{
  Poll poll = { .graph = graph };
  for (DgId row = 0; row < graph->comparison->n_rows; row++)
    if (graph->roles[row] != DG_ROLE_LOADER)
      {
        const double base = fabs (dg_flow_graph_get_cost (graph, row, DG_SELF).base);
        poll.total += base;
        poll.fixed += is_fixed (graph, row) ? base : 0;
      }
  return poll;
}

static gboolean
abstains (const Poll *poll, DgId row)
{
  return poll->graph->roles[row] == DG_ROLE_LOADER ||
         (poll->without_fixed && is_fixed (poll->graph, row));
}

static void
vote_by_cost (const Poll *poll, GArray *votes)
{
  const DgFlowGraph *graph = poll->graph;
  for (DgId row = 0; row < graph->comparison->n_rows; row++)
    {
      const double base = dg_flow_graph_get_cost (graph, row, DG_SELF).base;
      if (base > LEAST_VOTING_SHARE * poll->total && !abstains (poll, row))
        add_vote (votes, base, dg_flow_graph_get_cost (graph, row, DG_SELF).grown, base);
    }
}

/* This one works where a function that is worse than linear has most of the cost. */
static void
vote_by_calls (const Poll *poll, GArray *votes)
{
  const DgFlowGraph *graph = poll->graph;
  const gint64 *base = graph->comparison->sides[graph->base].call_counts;
  const gint64 *grown = graph->comparison->sides[graph->grown].call_counts;
  const gint64 least_calls = poll->without_fixed ? 2 : BUSY_CALLS;
  for (DgId row = 0; graph->has_counts && row < graph->comparison->n_rows; row++)
    if (graph->roles[row] == DG_ROLE_PROGRAM && base[row] >= least_calls &&
        !dg_comparison_is_inlined (graph->comparison, row) && !abstains (poll, row))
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

static double
find_growth (const DgFlowGraph *graph)
{
  /* Normalising itself changes everything by one factor. */
  if (graph->deltas->sides[DG_AFTER].factor != 1)
    return 1;
  Poll poll = measure_run (graph);
  const double growth = hold_poll (&poll);
  if (growth != 1 || poll.fixed > MOST_FIXED_SHARE * poll.total)
    return growth;

  poll.without_fixed = TRUE;
  const double of_rest = hold_poll (&poll);
  /* A few functions that grew alike are no workload unless the whole run followed. */
  const double net = dg_flow_graph_get_net (graph);
  return of_rest > 1 && net >= COST_MAJORITY * (of_rest - 1) * poll.total ? of_rest : 1;
}

/* An interpreter's loop is called often while starting up, but one call runs the whole script. So
 * only the calls that the change came through count. */
static gboolean
changed_in_many_calls (const DgFlowGraph *graph, const DgFinding *cause)
{
  const DgComparison *comparison = graph->comparison;
  g_autoptr (GArray) path = dg_call_path_find (graph->deltas, cause->row);
  double share = 1;
  double count = BUSY_CALLS;
  for (guint step = 1; step < path->len; step++)
    {
      const DgIdList edges = dg_id_groups_get (&graph->edges_to, g_array_index (path, DgId, step));
      double all = 0;
      double on_path = 0;
      for (guint32 i = 0; i < edges.n; i++)
        {
          const DgFlowEdge *edge = &graph->edges[edges.ids[i]];
          all += edge->count.base;
          if (comparison->calls[edge->call].caller == g_array_index (path, DgId, step - 1))
            on_path += edge->count.base;
        }
      count = MAX (1, share * on_path);
      share = count / MAX (1, all);
    }
  return count >= BUSY_CALLS;
}

static gboolean
is_sole_cause (const DgFlowGraph *graph, const DgFinding *cause)
{
  const gint64 calls = graph->comparison->sides[DG_BEFORE].call_counts[cause->row];
  return (double) cause->delta / (double) dg_deltas_get_total_delta (graph->deltas) >=
             SOLE_CAUSE_SHARE &&
         (!dg_finding_is_in_program (cause) ||
          (graph->has_counts && calls >= BUSY_CALLS &&
           calls == graph->comparison->sides[DG_AFTER].call_counts[cause->row] &&
           changed_in_many_calls (graph, cause)));
}

/* The fact of the workload: where most of it starts, if that is one function, and with which call.
 */
static DgFact
find_origin (const GPtrArray *plain, const GPtrArray *beyond, DgCost delta)
{
  for (guint i = 0; i < plain->len; i++)
    {
      const DgFinding *cause = g_ptr_array_index (plain, i);
      const DgFact *main = dg_finding_get_fact (cause, 0);
      double part = (double) cause->delta;
      for (guint k = 0; k < beyond->len; k++)
        if (((const DgFinding *) g_ptr_array_index (beyond, k))->row == cause->row)
          part -= (double) ((const DgFinding *) g_ptr_array_index (beyond, k))->delta;
      if (dg_finding_is_in_program (cause) && main->kind == DG_FACT_CALL_COUNT &&
          part / (double) delta > 0.5)
        return (DgFact){ DG_FACT_WORKLOAD, cause->row, main->call, delta };
    }
  return (DgFact){ DG_FACT_WORKLOAD, ((const DgFinding *) g_ptr_array_index (plain, 0))->row,
                   DG_NO_ID, delta };
}

double
dg_workload_separate (const DgFlowGraph *graph, GPtrArray **causes)
{
  if ((*causes)->len == 0 || dg_flow_graph_get_net (graph) == 0 ||
      dg_deltas_total_is_noise (graph->deltas) ||
      (dg_comparison_get_profile (graph->comparison, graph->base)->damaged &&
       !dg_comparison_get_profile (graph->comparison, graph->grown)->damaged) ||
      is_sole_cause (graph, g_ptr_array_index (*causes, 0)))
    return 1;
  const double growth = find_growth (graph);
  if (growth == 1)
    return 1;

  g_autoptr (GPtrArray) plain = *causes;
  double explained = 0;
  *causes = dg_causes_find (graph, growth, &explained);
  const DgCost delta =
      dg_cost_scale (graph->grown == DG_AFTER ? 1 : -1, dg_flow_graph_get_net (graph) - explained);
  if (delta == 0)
    return growth;
  const DgFact origin = find_origin (plain, *causes, delta);
  DgFinding *finding = dg_finding_new (DG_FINDING_WORKLOAD, origin.row);
  dg_finding_add_fact (finding, origin);
  g_ptr_array_add (*causes, finding);
  dg_findings_sort (*causes, graph->comparison);
  return growth;
}
