#include "analysis/findings/claims.h"

#include <math.h>

#include "analysis/noise/noise.h"
#include "model/huge-pages.h"

/* Callers vouch for a function if they have this share of its memory, and changed by less than this
 * share of what they would have with it. */
#define LEAST_OF_WITNESSES 0.05
#define MOST_CHANGE_OF_WITNESS 0.1

/* Calls to one callee that may have gone from one of its callers to another. */
typedef struct
{
  DgFlowValue cost;
  DgFlowValue count;
  /* The claims on them, [0] of increases and [1] of decreases. */
  double claimed[2];
} Pool;

/* A node's own code, or one of its calls. */
typedef struct
{
  double delta;
  /* How much of that the node's own call count suggests. */
  double expected;
} Part;

typedef struct
{
  const DgFlowGraph *graph;
  DgClaims *claims;
  double workload;
  /* By how much counts may grow without that being anyone's doing. */
  double count_growth;
  /* Per row: one that stands for all that a function on one side only has to do with. */
  DgId *regions;
  /* Per region; zeroed between two nodes. */
  Pool *pools;
  /* Room for those of any one node. */
  Part *parts;
  Pool **pool_of_edge;
} Descent;

/* The part of @amount that lies between 0 and @limit. */
static double
limit_to (double amount, double limit)
{
  return MIN (MAX (amount, MIN (0, limit)), MAX (0, limit));
}

/* Moves the base towards the other end, by no more than @factor. */
static DgFlowValue
allow_growth (DgFlowValue change, double factor)
{
  if (factor != 1)
    change.base += limit_to (dg_flow_value_get_delta (change), change.base * (factor - 1));
  return change;
}

static DgFlowValue
get_cost (const Descent *descent, DgId edge)
{
  return allow_growth (descent->graph->edges[edge].cost, descent->workload);
}

static DgFlowValue
get_count (const Descent *descent, DgId edge)
{
  return allow_growth (descent->graph->edges[edge].count, descent->count_growth);
}

static void
add_change (DgFlowValue *sum, DgFlowValue change)
{
  sum->base += change.base;
  sum->grown += change.grown;
}

/* The part of the change in @cost that the extra calls of one side stand for. Only the calls that
 * both sides make can show that the callee has changed. */
static double
explain_by_count (DgFlowValue cost, DgFlowValue count)
{
  const double extra = dg_flow_value_get_delta (count);
  if (extra == 0)
    return 0;
  return limit_to (extra > 0 ? cost.grown * (extra / count.grown)
                             : cost.base * (extra / count.base),
                   dg_flow_value_get_delta (cost));
}

static DgId
find_region (DgId *regions, DgId row)
{
  while (regions[row] != row)
    row = regions[row] = regions[regions[row]];
  return row;
}

/* Inlining, renaming, splitting and wrapping all leave a function on one side only. */
static DgId *
find_regions (const DgFlowGraph *graph)
{
  const DgComparison *comparison = graph->comparison;
  DgId *regions = g_new (DgId, (gsize) comparison->n_rows + 1);
  for (DgId row = 0; row < comparison->n_rows; row++)
    regions[row] = row;
  for (const DgCall *call = comparison->calls; call < comparison->calls + comparison->n_calls;
       call++)
    {
      const gboolean *present = comparison->rows[call->callee].present;
      if (present[DG_BEFORE] != present[DG_AFTER] && graph->roles[call->callee] == DG_ROLE_PROGRAM)
        regions[find_region (regions, call->callee)] = find_region (regions, call->caller);
    }
  return regions;
}

/* NULL for calls that are made as often as before. */
static Pool *
get_pool (const Descent *descent, DgId edge, gboolean is_one_pool)
{
  const DgId caller = descent->graph->nodes[descent->graph->edges[edge].caller].row;
  if (dg_flow_value_get_delta (get_count (descent, edge)) == 0)
    return NULL;
  return &descent->pools[is_one_pool ? 0 : find_region (descent->regions, caller)];
}

/* The same calls by another route explain nothing, so calls that one caller lost and another gained
 * count as one. Such callers are of one region, or the callee's count is just what it was. */
static void
pool_moved_calls (const Descent *descent, DgIdList edges, gboolean is_one_pool)
{
  for (guint32 i = 0; i < edges.n; i++)
    {
      Pool *pool = descent->pool_of_edge[i] = get_pool (descent, edges.ids[i], is_one_pool);
      const double claimed = descent->claims->edges[edges.ids[i]].claimed;
      if (pool == NULL)
        continue;
      add_change (&pool->cost, get_cost (descent, edges.ids[i]));
      add_change (&pool->count, get_count (descent, edges.ids[i]));
      pool->claimed[claimed < 0] += claimed;
    }
  for (guint32 i = 0; i < edges.n; i++)
    {
      const Pool *pool = descent->pool_of_edge[i];
      DgEdgeClaim *claim = &descent->claims->edges[edges.ids[i]];
      if (pool == NULL || pool->claimed[0] == 0 || pool->claimed[1] == 0)
        continue;
      const double share =
          explain_by_count (pool->cost, pool->count) / pool->claimed[claim->claimed < 0];
      claim->passed += claim->claimed * (1 - CLAMP (share, 0, 1));
      claim->claimed *= CLAMP (share, 0, 1);
    }
  for (guint32 i = 0; i < edges.n; i++)
    if (descent->pool_of_edge[i] != NULL)
      *descent->pool_of_edge[i] = (Pool){ 0 };
}

static Part
get_part (const Descent *descent, DgId node, DgIdList edges, guint32 i, DgFlowValue count)
{
  if (i == edges.n)
    {
      const DgFlowValue self = allow_growth (descent->graph->nodes[node].self, descent->workload);
      return (Part){ dg_flow_value_get_delta (self), explain_by_count (self, count) };
    }
  const DgFlowValue cost = get_cost (descent, edges.ids[i]);
  return (Part){ dg_flow_value_get_delta (cost),
                 limit_to (explain_by_count (cost, count),
                           explain_by_count (cost, get_count (descent, edges.ids[i]))) };
}

/* Whether a call's count changed no more than its caller's, @of_caller. New callers never use a
 * function in quite the old proportions, so a quarter more still counts as that. */
static gboolean
follows_count (DgFlowValue count, DgFlowValue of_caller)
{
  if (MIN (count.base, count.grown) <= 0 || MIN (of_caller.base, of_caller.grown) <= 0 ||
      of_caller.base == of_caller.grown || count.base == count.grown)
    return FALSE;
  const double share = log (count.grown / count.base) / log (of_caller.grown / of_caller.base);
  return share > 0 && share <= 1.25;
}

/* Takes what the callers of @node claim out of its parts: first where more calls would put it, and
 * then from the rest, since new callers may use a function in a new way. */
static void
hand_down (const Descent *descent, DgId node, const double *claimed, gboolean is_all_claimed,
           DgFlowValue count)
{
  const DgIdList edges = dg_id_groups_get (&descent->graph->edges_from, node);
  double sizes[2] = { 0, 0 };
  double expected[2] = { 0, 0 };
  for (guint32 i = 0; i <= edges.n; i++)
    {
      const Part part = descent->parts[i] = get_part (descent, node, edges, i, count);
      sizes[part.delta < 0] += fabs (part.delta);
      expected[part.delta < 0] += fabs (part.expected);
    }
  const double net = claimed[0] - claimed[1];
  double taken[2];
  taken[1] = CLAMP (MIN (claimed[0], sizes[0]) - net, 0, sizes[1]);
  taken[0] = CLAMP (taken[1] + net, 0, sizes[0]);

  for (guint32 i = 0; i <= edges.n; i++)
    {
      const Part part = descent->parts[i];
      const int sign = part.delta < 0;
      double inherited = 0;
      if (is_all_claimed || taken[sign] >= sizes[sign])
        inherited = part.delta;
      else if (taken[sign] > expected[sign])
        inherited = part.expected + (part.delta - part.expected) * (taken[sign] - expected[sign]) /
                                        (sizes[sign] - expected[sign]);
      else if (taken[sign] > 0)
        inherited = part.expected * (taken[sign] / expected[sign]);
      if (i == edges.n)
        {
          descent->claims->nodes[node] = (DgSelfClaim){ inherited, part.delta - inherited };
          break;
        }
      DgEdgeClaim *claim = &descent->claims->edges[edges.ids[i]];
      if (fabs (inherited) > fabs (claim->claimed))
        claim->claimed = inherited;
      claim->passed = part.delta - claim->claimed;
      claim->inherited_share = follows_count (get_count (descent, edges.ids[i]), count) ? 1
                               : claim->claimed != 0 ? inherited / claim->claimed
                                                     : 0;
    }
}

/* Heap profiles count no calls. But a function that takes for some callers just what it took before
 * has not changed, so its other callers answer for what it takes for them. */
static void
claim_by_witnesses (const Descent *descent, DgIdList edges)
{
  const DgFlowGraph *graph = descent->graph;
  DgFlowValue all = { 0, 0 };
  for (guint32 i = 0; i < edges.n; i++)
    add_change (&all, get_cost (descent, edges.ids[i]));
  if (all.base <= 0)
    return;
  const double growth = dg_flow_value_get_delta (all) / all.base;
  double witnessed = 0;
  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgFlowValue cost = get_cost (descent, edges.ids[i]);
      const double delta = dg_flow_value_get_delta (cost);
      const double margin =
          (double) dg_deltas_get_call_margin (graph->deltas, graph->edges[edges.ids[i]].call);
      const double expected = fabs (growth * cost.base);
      if (expected > 2 * margin && fabs (delta) <= MAX (MOST_CHANGE_OF_WITNESS * expected, margin))
        witnessed += cost.base;
      /* The calls may only have moved to another caller. */
      else if (delta * growth < 0 && fabs (delta) > margin)
        return;
    }
  for (guint32 i = 0; i < edges.n && witnessed >= LEAST_OF_WITNESSES * all.base; i++)
    {
      DgEdgeClaim *claim = &descent->claims->edges[edges.ids[i]];
      const double inherited = claim->claimed * claim->inherited_share;
      const double delta = claim->claimed + claim->passed;
      *claim = (DgEdgeClaim){ delta, 0, delta != 0 ? inherited / delta : 0 };
    }
}

/* The change in what a function costs where nothing calls it, as when an event loop resumes it. */
static double
get_change_as_root (const DgFlowGraph *graph, DgId node)
{
  if (node >= graph->comparison->n_rows || !dg_comparison_has_stacks (graph->comparison))
    return 0;
  const DgSideCosts *sides = graph->deltas->sides;
  const DgIdList calls = dg_comparison_get_calls_to (graph->comparison, node);
  double change = dg_flow_value_get_delta (dg_flow_graph_get_cost (graph, node, DG_INCLUSIVE));
  for (guint32 i = 0; i < calls.n; i++)
    change -= (double) sides[graph->grown].entry_costs[calls.ids[i]] -
              (double) sides[graph->base].entry_costs[calls.ids[i]];
  return change;
}

static void
visit (const Descent *descent, DgId node)
{
  const DgFlowGraph *graph = descent->graph;
  const DgIdList edges = dg_id_groups_get (&graph->edges_to, node);
  DgFlowValue count = { 0, 0 };
  for (guint32 i = 0; i < edges.n; i++)
    add_change (&count, get_count (descent, edges.ids[i]));
  /* Library code hands all back to its callers, so it needs none of this. */
  if (edges.n > 1 && graph->roles[graph->nodes[node].row] == DG_ROLE_PROGRAM)
    {
      pool_moved_calls (descent, edges, graph->has_counts && count.base == count.grown);
      if (!graph->has_counts && !graph->nodes[node].nests &&
          dg_shared_event_is_memory (dg_deltas_get_event (graph->deltas)))
        claim_by_witnesses (descent, edges);
    }

  double claimed[2] = { 0, 0 };
  gboolean is_passed_anything = FALSE;
  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgEdgeClaim *claim = &descent->claims->edges[edges.ids[i]];
      claimed[claim->claimed < 0] += fabs (claim->claimed);
      is_passed_anything |= fabs (claim->passed) > 1e-9 * fabs (claim->claimed);
    }
  /* Normalising rounds each cost by itself. */
  is_passed_anything |= fabs (get_change_as_root (graph, node)) > 2.0 * (edges.n + 1);
  hand_down (descent, node, claimed, !is_passed_anything && claimed[0] + claimed[1] > 0,
             graph->has_counts ? count : (DgFlowValue){ 0, 0 });
}

void
dg_claims_init (DgClaims *claims, const DgFlowGraph *graph, double workload)
{
  const DgDeltas *deltas = graph->deltas;
  claims->edges = dg_dense_new0 (DgEdgeClaim, (gsize) graph->n_edges + 1);
  claims->nodes = dg_dense_new0 (DgSelfClaim, (gsize) graph->n_nodes + 1);
  g_autofree DgId *regions = find_regions (graph);
  g_autofree Pool *pools = g_new0 (Pool, (gsize) graph->comparison->n_rows + 1);
  g_autofree Part *parts = g_new0 (Part, (gsize) graph->n_edges + 1);
  g_autofree Pool **pool_of_edge = g_new0 (Pool *, (gsize) graph->n_edges + 1);
  Descent descent = { graph,   claims, workload, graph->has_counts ? workload : 1,
                      regions, pools,  parts,    pool_of_edge };
  /* Normalising scales After's costs and not its counts. */
  if (graph->has_counts && !deltas->compares_shares && deltas->sides[graph->grown].factor > 0)
    descent.count_growth *= deltas->sides[graph->base].factor / deltas->sides[graph->grown].factor;

  for (DgId edge = 0; edge < graph->n_edges; edge++)
    {
      const DgFlowValue cost = get_cost (&descent, edge);
      const double claimed = explain_by_count (cost, get_count (&descent, edge));
      claims->edges[edge] = (DgEdgeClaim){ claimed, dg_flow_value_get_delta (cost) - claimed, 0 };
    }
  for (guint32 i = 0; i < graph->n_nodes; i++)
    visit (&descent, graph->order[i]);
}

void
dg_claims_clear (DgClaims *claims)
{
  g_free (claims->edges);
  g_free (claims->nodes);
}
