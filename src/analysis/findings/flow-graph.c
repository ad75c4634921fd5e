#include "analysis/findings/flow-graph.h"
#include "model/huge-pages.h"

#include <stdlib.h>

static double *
get_side (const DgFlowGraph *graph, DgFlowValue *change, DgSide side)
{
  return side == graph->base ? &change->base : &change->grown;
}

/* Returns, per row, the node of its inner activations, or 0. */
static DgId *
add_nodes (DgFlowGraph *graph)
{
  const DgComparison *comparison = graph->comparison;
  DgId *inner_nodes = g_new0 (DgId, (gsize) comparison->n_rows + 1);
  GArray *nodes = g_array_sized_new (FALSE, FALSE, sizeof (DgFlowNode), comparison->n_rows + 1);
  dg_use_huge_pages (nodes->data);
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      DgFlowNode node = { row, FALSE, dg_flow_graph_get_cost (graph, row, DG_SELF) };
      for (const DgComparisonSide *side = comparison->sides; side < comparison->sides + 2; side++)
        node.nests |= side->may_nest[row] ||
                      (side->profile->n_frames > 0 && side->cycle_of_row[row] != DG_NO_ID);
      g_array_append_val (nodes, node);
    }

  for (DgSide side = 0; side < DG_N_SIDES && graph->has_calls; side++)
    {
      const DgComparisonSide *own = &comparison->sides[side];
      for (DgId symbol = 0; symbol < own->profile->n_symbols; symbol++)
        {
          const DgId row = own->row_of_symbol[symbol];
          if (!own->is_inner[symbol])
            continue;
          if (inner_nodes[row] == 0)
            {
              const DgFlowNode inner = { .row = row, .nests = TRUE };
              inner_nodes[row] = nodes->len;
              g_array_append_val (nodes, inner);
            }
          const double self = (double) dg_deltas_read_cost (graph->deltas, side,
                                                            own->profile->symbol_costs, symbol);
          *get_side (graph, &g_array_index (nodes, DgFlowNode, row).self, side) -= self;
          *get_side (graph, &g_array_index (nodes, DgFlowNode, inner_nodes[row]).self, side) +=
              self;
        }
    }
  graph->n_nodes = nodes->len;
  graph->nodes = (DgFlowNode *) (void *) g_array_free (nodes, FALSE);
  return inner_nodes;
}

/* @places has four for each call, by which of its ends are inner: an index into @edges, plus one.
 */
static void
add_edges (const DgFlowGraph *graph, DgSide side, const DgId *inner_nodes, DgId *places,
           GArray *edges)
{
  const DgComparisonSide *own = &graph->comparison->sides[side];
  for (DgId id = 0; id < own->profile->n_call_sites; id++)
    {
      const DgCallSite *site = &own->profile->call_sites[id];
      const guint8 from_inner = own->is_inner[site->caller];
      const guint8 to_inner = own->is_inner[site->callee];
      DgFlowEdge ends = { .caller = own->row_of_symbol[site->caller],
                          .callee = own->row_of_symbol[site->callee],
                          .call = own->call_of_site[id] };
      ends.caller = from_inner ? inner_nodes[ends.caller] : ends.caller;
      ends.callee = to_inner ? inner_nodes[ends.callee] : ends.callee;
      if (ends.call == DG_NO_ID || ends.caller == ends.callee)
        continue;
      DgId *place = &places[4 * (gsize) ends.call + 2 * (gsize) from_inner + to_inner];
      if (*place == 0)
        *place = g_array_append_val (edges, ends)->len;
      DgFlowEdge *edge = &g_array_index (edges, DgFlowEdge, *place - 1);
      double *cost = get_side (graph, &edge->cost, side);
      double *count = get_side (graph, &edge->count, side);
      if (own->profile->n_frames > 0)
        *cost = (double) graph->deltas->sides[side].call_costs[ends.call];
      else
        *cost +=
            (double) dg_deltas_read_cost (graph->deltas, side, own->profile->call_site_costs, id);
      *count += graph->has_counts ? (double) site->count : 0;
    }
}

static void
find_edges (DgFlowGraph *graph, const DgId *inner_nodes)
{
  const guint32 n_calls = graph->has_calls ? graph->comparison->n_calls : 0;
  g_autofree DgId *places = dg_dense_new0 (DgId, 4 * (gsize) n_calls + 1);
  GArray *edges = g_array_sized_new (FALSE, FALSE, sizeof (DgFlowEdge), n_calls + 1);
  dg_use_huge_pages (edges->data);
  for (DgSide side = 0; side < DG_N_SIDES && graph->has_calls; side++)
    add_edges (graph, side, inner_nodes, places, edges);
  graph->n_edges = edges->len;
  graph->edges = (DgFlowEdge *) (void *) g_array_free (edges, FALSE);

  /* A call that began before the counters were zeroed, or in an earlier dump, has only a cost. */
  for (DgFlowEdge *edge = graph->edges; edge < graph->edges + graph->n_edges; edge++)
    {
      edge->count.base = MAX (edge->count.base, edge->cost.base != 0);
      edge->count.grown = MAX (edge->count.grown, edge->cost.grown != 0);
    }
  dg_id_groups_init (&graph->edges_from, graph->n_nodes, &graph->edges->caller, sizeof (DgFlowEdge),
                     graph->n_edges);
  dg_id_groups_init (&graph->edges_to, graph->n_nodes, &graph->edges->callee, sizeof (DgFlowEdge),
                     graph->n_edges);
}

/* A node to enter or, once @is_entered, to place. */
typedef struct
{
  DgId node;
  gboolean is_entered;
  double weight;
} Step;

static int
compare_steps (const void *first, const void *second)
{
  const Step *a = first;
  const Step *b = second;
  return (a->weight > b->weight) - (a->weight < b->weight);
}

/* Depth first, the dearest callee first: where a cycle is opened must not depend on the rows' ids,
 * which change when the sides are swapped. */
static void
place_from (DgFlowGraph *graph, DgId root, guint8 *is_seen, Step *stack, guint32 *n_free)
{
  gsize depth = 0;
  stack[depth++] = (Step){ .node = root };
  while (depth > 0)
    {
      const Step step = stack[--depth];
      if (step.is_entered)
        graph->order[--*n_free] = step.node;
      if (is_seen[step.node])
        continue;
      is_seen[step.node] = TRUE;
      stack[depth++] = (Step){ step.node, TRUE, 0 };
      const gsize first = depth;
      const DgIdList edges = dg_id_groups_get (&graph->edges_from, step.node);
      for (guint32 i = 0; i < edges.n; i++)
        {
          const DgFlowEdge *edge = &graph->edges[edges.ids[i]];
          if (!is_seen[edge->callee])
            stack[depth++] = (Step){ edge->callee, FALSE, edge->cost.base + edge->cost.grown };
        }
      qsort (stack + first, depth - first, sizeof *stack, compare_steps);
    }
}

static void
find_order (DgFlowGraph *graph)
{
  g_autofree Step *stack = g_new (Step, (gsize) graph->n_edges + graph->n_nodes + 1);
  g_autofree guint8 *is_seen = g_new0 (guint8, (gsize) graph->n_nodes + 1);
  guint32 n_free = graph->n_nodes;
  graph->order = g_new0 (DgId, (gsize) graph->n_nodes + 1);
  for (DgId node = 0; node < graph->n_nodes; node++)
    if (dg_id_groups_get (&graph->edges_to, node).n == 0)
      place_from (graph, node, is_seen, stack, &n_free);
  for (DgId node = 0; node < graph->n_nodes; node++)
    place_from (graph, node, is_seen, stack, &n_free);
}

static void
inherit_role (DgFlowGraph *graph, DgId row)
{
  const DgIdList edges = dg_id_groups_get (&graph->edges_to, row);
  DgRole role = graph->roles[row];
  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgRole above = graph->roles[graph->nodes[graph->edges[edges.ids[i]].caller].row];
      if ((above != DG_ROLE_ALLOCATOR && above != DG_ROLE_COLLECTOR) || (i > 0 && role != above))
        return;
      role = above;
    }
  graph->roles[row] = (guint8) role;
}

void
dg_flow_graph_init (DgFlowGraph *graph, const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  const DgSide base = dg_deltas_get_total_delta (deltas) >= 0 ? DG_BEFORE : DG_AFTER;
  *graph = (DgFlowGraph){
    .deltas = deltas,
    .comparison = comparison,
    .base = base,
    .grown = dg_side_other (base),
    /* A sampler's stacks have other roots and other steps than the calls that Callgrind records. */
    .has_calls = dg_comparison_has_calls (comparison) &&
                 (comparison->sides[DG_BEFORE].profile->n_frames > 0) ==
                     (comparison->sides[DG_AFTER].profile->n_frames > 0),
    .roles = g_memdup2 (comparison->roles, (gsize) comparison->n_rows + 1),
  };
  graph->has_counts = graph->has_calls && dg_comparison_has_call_counts (comparison);
  g_autofree DgId *inner_nodes = add_nodes (graph);
  find_edges (graph, inner_nodes);
  find_order (graph);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    if (graph->order[i] < comparison->n_rows)
      inherit_role (graph, graph->order[i]);
}

void
dg_flow_graph_clear (DgFlowGraph *graph)
{
  g_free (graph->nodes);
  g_free (graph->edges);
  dg_id_groups_clear (&graph->edges_from);
  dg_id_groups_clear (&graph->edges_to);
  g_free (graph->order);
  g_free (graph->roles);
}
