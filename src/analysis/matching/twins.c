/* Functions that behave exactly alike can only be told apart by their order. */
#include "analysis/matching/structure.h"

static guint64
hash_behaviour (const DgStructure *structure, DgSide side, DgId id)
{
  const DgCallGraph *graph = &structure->sides[side].graph;
  const DgFunction *function = dg_matcher_get (structure->matcher, side, id);
  guint64 hash = dg_matcher_mix_key (dg_id_pair (function->name->shape, function->program),
                                     (guint64) function->self);
  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    {
      const DgIdList edges = dg_call_graph_get_edges (graph, id, direction);
      for (guint32 i = 0; i < edges.n; i++)
        {
          const DgEdge *edge = dg_call_graph_get_edge (graph, edges.ids[i]);
          DgId neighbour =
              dg_matcher_get (structure->matcher, side, edge->ends[direction])->partner;
          if (side == DG_BEFORE && neighbour != DG_NO_ID)
            neighbour = edge->ends[direction];
          hash += dg_matcher_mix_key (dg_id_pair (direction, neighbour), (guint64) edge->count);
        }
    }
  return hash;
}

GArray *
dg_structure_find_twins (const DgStructure *structure)
{
  const DgMatcher *matcher = structure->matcher;
  g_autoptr (GArray) twins = g_array_new (FALSE, FALSE, sizeof (DgPosition));
  for (DgSide side = 0; side < DG_N_SIDES && !matcher->is_sampled; side++)
    for (guint i = 0; i < matcher->sides[side].open->len; i++)
      {
        const DgId id = dg_matcher_get_open (matcher, side, i);
        const DgFunction *function = dg_matcher_get (matcher, side, id);
        if (function->name->traits.kind == DG_NAME_PLAIN || function->gap != 0 ||
            (matcher->has_calls && structure->sides[side].nodes[id].n_known == 0))
          continue;
        const DgPosition twin = { hash_behaviour (structure, side, id), side,
                                  function->name->traits.ordinal, id };
        g_array_append_val (twins, twin);
      }
  g_array_sort (twins, dg_position_compare);

  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (DgNewPair));
  const DgPosition *all = (const DgPosition *) (void *) twins->data;
  for (guint start = 0, end = 0; start < twins->len; start = end)
    {
      guint n_before = 0;
      for (; end < twins->len && all[end].group == all[start].group; end++)
        n_before += all[end].side == DG_BEFORE;
      for (guint i = start; n_before * 2 == end - start && i < start + n_before; i++)
        {
          const DgNewPair pair = { { all[i].function, all[i + n_before].function },
                                   { .reason = DG_REASON_ORDER, .same_cost = TRUE } };
          g_array_append_val (pairs, pair);
        }
    }
  return pairs;
}
