#include "analysis/matching/call-graph.h"

#define MOST_EDGES_TO_SCAN 2

void
dg_call_graph_init (DgCallGraph *graph, const DgMatcher *matcher, DgSide side, const guint8 *wanted)
{
  const DgMatcherSide *own = &matcher->sides[side];
  const DgProfile *profile = own->profile;
  /* Never without memory, so that a field of its first edge has an address. */
  *graph = (DgCallGraph){ .edges = g_array_sized_new (FALSE, FALSE, sizeof (DgEdge), 1) };

  for (DgId id = 0; matcher->has_calls && id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      const DgId caller = own->function_of_symbol[site->caller];
      const DgId callee = own->function_of_symbol[site->callee];
      if (caller == callee || !(wanted[caller] || wanted[callee]))
        continue;
      const DgId index =
          dg_id_map_add (&graph->edge_of_ends, dg_id_pair (caller, callee), graph->edges->len);
      if (index == graph->edges->len)
        {
          const DgEdge edge = { .ends = { caller, callee } };
          g_array_append_val (graph->edges, edge);
        }
      DgEdge *edge = &g_array_index (graph->edges, DgEdge, index);
      edge->count = dg_cost_add (edge->count, matcher->has_counts ? site->count : 0);
      edge->cost =
          dg_cost_add (edge->cost, dg_matcher_read_cost (own, profile->call_site_costs, id));
    }

  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    dg_id_groups_init (&graph->edges_to[direction], own->n_functions,
                       &dg_call_graph_get_edge (graph, 0)->ends[dg_direction_reverse (direction)],
                       sizeof (DgEdge), graph->edges->len);
}

void
dg_call_graph_clear (DgCallGraph *graph)
{
  g_array_unref (graph->edges);
  dg_id_map_clear (&graph->edge_of_ends);
  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    dg_id_groups_clear (&graph->edges_to[direction]);
}

const DgEdge *
dg_call_graph_find (const DgCallGraph *graph, DgId function, DgDirection direction, DgId neighbour)
{
  /* A short list is in the cache when its function is, unlike the map. */
  const DgIdList edges = dg_call_graph_get_edges (graph, function, direction);
  for (guint32 i = 0; edges.n <= MOST_EDGES_TO_SCAN && i < edges.n; i++)
    if (dg_call_graph_get_edge (graph, edges.ids[i])->ends[direction] == neighbour)
      return dg_call_graph_get_edge (graph, edges.ids[i]);
  if (edges.n <= MOST_EDGES_TO_SCAN)
    return NULL;
  const DgId index = dg_id_map_get (&graph->edge_of_ends, direction == DG_TO_CALLEES
                                                              ? dg_id_pair (function, neighbour)
                                                              : dg_id_pair (neighbour, function));
  return index != DG_NO_ID ? dg_call_graph_get_edge (graph, index) : NULL;
}
