/* Finds the few functions of the other side that a function could be. Every source of candidates is
 * capped, so a hub with thousands of nameless callers costs no more per caller than a small one. */
#include "analysis/matching/structure.h"

#define MAX_PER_KEY 12
#define MAX_PER_NEIGHBOUR 24
#define MAX_NEIGHBOURS 4
/* A neighbour of so many says next to nothing: its nearest few only show that there are rivals. */
#define CROWD 1000
#define MAX_PER_CROWD 4

G_STATIC_ASSERT (DG_MAX_KEYS *MAX_PER_KEY + MAX_NEIGHBOURS * MAX_PER_NEIGHBOUR + 2 <=
                 DG_MAX_CANDIDATES);

typedef struct
{
  DgStructure *structure;
  /* The side that the candidates are on. */
  DgSide side;
  DgId *ids;
  guint n;
} Candidates;

/* What a function's partner may have in common with it, besides its neighbours. */
static guint
list_keys (const DgStructure *structure, DgSide side, DgId id, guint64 keys[DG_MAX_KEYS])
{
  const DgFunction *function = dg_matcher_get (structure->matcher, side, id);
  const DgNode *node = &structure->sides[side].nodes[id];
  guint n = 0;
  keys[n++] = dg_matcher_mix_key ((guint64) function->self, (guint64) function->calls);
  keys[n++] = dg_matcher_mix_key (G_MAXUINT64, function->name->identity);
  if (function->name->traits.kind != DG_NAME_ADDRESS)
    keys[n++] = dg_matcher_mix_key (G_MAXUINT64 - 1, function->name->stem);
  for (guint end = 0; end < 2; end++)
    if (node->adjacent[end] == DG_NO_ID && node->n_in_order > 1)
      keys[n++] = dg_matcher_mix_key (G_MAXUINT64 - 2 - end,
                                      dg_id_pair (function->name->shape, node->n_in_order));
  return n;
}

void
dg_structure_index_functions (DgStructure *structure, DgSide side)
{
  DgStructureSide *own = &structure->sides[side];
  const guint n_open = structure->matcher->sides[side].open->len;
  /* Of each function's keys in turn. */
  g_autofree DgId *groups = g_new (DgId, (gsize) n_open * DG_MAX_KEYS + 1);
  for (gsize i = 0; i < n_open; i++)
    {
      guint64 keys[DG_MAX_KEYS];
      const guint n_keys = list_keys (
          structure, side, dg_matcher_get_open (structure->matcher, side, (guint) i), keys);
      for (guint k = 0; k < DG_MAX_KEYS; k++)
        groups[i * DG_MAX_KEYS + k] =
            k < n_keys ? dg_id_map_add (&own->group_of_key, keys[k], (DgId) own->group_of_key.size)
                       : DG_NO_ID;
    }
  const guint32 n_groups = (guint32) own->group_of_key.size;
  dg_id_groups_init (&own->groups, n_groups, groups, sizeof *groups, n_open * DG_MAX_KEYS);
  for (DgId *id = own->groups.ids; id < own->groups.ids + own->groups.starts[n_groups]; id++)
    *id = dg_matcher_get_open (structure->matcher, side, *id / DG_MAX_KEYS);
}

static void
add_candidate (Candidates *candidates, DgId id)
{
  if (id != DG_NO_ID && candidates->structure->sides[candidates->side].is_open[id])
    candidates->ids[candidates->n++] = id;
}

/* A function is weighed many times, and each look-up would miss the cache. */
static const DgNode *
find_groups (const DgStructure *structure, DgSide side, DgId function)
{
  DgNode *node = &structure->sides[side].nodes[function];
  if (node->n_groups_plus_one > 0)
    return node;
  const DgStructureSide *other = &structure->sides[dg_side_other (side)];
  guint64 keys[DG_MAX_KEYS];
  guint8 n = 0;
  for (guint k = list_keys (structure, side, function, keys); k-- > 0;)
    {
      const DgId group = dg_id_map_get (&other->group_of_key, keys[k]);
      if (group != DG_NO_ID && dg_id_groups_get (&other->groups, group).n <= MAX_PER_KEY)
        node->groups[n++] = group;
    }
  node->n_groups_plus_one = n + 1;
  return node;
}

static int
compare_edges (const DgEdge *a, const DgEdge *b)
{
  if (a->count != b->count)
    return a->count < b->count ? -1 : 1;
  return (a->cost > b->cost) - (a->cost < b->cost);
}

static int
compare_edge_ids (gconstpointer a, gconstpointer b, gpointer graph)
{
  return compare_edges (dg_call_graph_get_edge (graph, *(const DgId *) a),
                        dg_call_graph_get_edge (graph, *(const DgId *) b));
}

/* Sorts the edges of @hub by count and cost, and finds where @wanted would stand. */
static guint32
find_place (DgStructureSide *side, DgId hub, DgDirection direction, const DgEdge *wanted)
{
  DgIdGroups *groups = &side->graph.edges_to[direction];
  const DgIdList edges = dg_id_groups_get (groups, hub);
  if (!side->nodes[hub].has_sorted_edges[direction])
    g_qsort_with_data (groups->ids + groups->starts[hub], (gint) edges.n, sizeof (DgId),
                       compare_edge_ids, &side->graph);
  side->nodes[hub].has_sorted_edges[direction] = TRUE;

  guint32 low = 0;
  for (guint32 high = edges.n; low < high;)
    {
      const guint32 middle = low + (high - low) / 2;
      if (compare_edges (dg_call_graph_get_edge (&side->graph, edges.ids[middle]), wanted) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The open neighbours of @hub whose edges are nearest to @wanted, from the nearest outward. */
static void
add_by_neighbour (Candidates *candidates, DgId hub, DgDirection direction, const DgEdge *wanted)
{
  DgStructureSide *side = &candidates->structure->sides[candidates->side];
  const DgIdList edges = dg_call_graph_get_edges (&side->graph, hub, direction);
  const guint32 n = MIN (edges.n, MAX_PER_NEIGHBOUR);
  const guint32 place = edges.n > n ? find_place (side, hub, direction, wanted) : 0;
  const guint32 middle = CLAMP (place, n / 2, edges.n - (n - n / 2));
  const guint most = candidates->n + (edges.n > CROWD ? MAX_PER_CROWD : n);
  for (guint32 i = 0; i < n && candidates->n < most; i++)
    {
      const DgId edge = edges.ids[i % 2 == 0 ? middle + i / 2 : middle - 1 - i / 2];
      add_candidate (candidates, dg_call_graph_get_edge (&side->graph, edge)->ends[direction]);
    }
}

/* A paired caller or callee, seen from the other side. */
typedef struct
{
  const DgEdge *edge;
  DgId partner;
  DgDirection back;
  guint32 n_edges;
} Neighbour;

/* The neighbours that leave the fewest possibilities, best first. */
static guint
choose_neighbours (const DgStructure *structure, DgSide side, DgId id,
                   Neighbour chosen[MAX_NEIGHBOURS + 1])
{
  const DgCallGraph *graph = &structure->sides[side].graph;
  const DgCallGraph *other = &structure->sides[dg_side_other (side)].graph;
  guint n = 0;
  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    {
      const DgIdList edges = dg_call_graph_get_edges (graph, id, direction);
      for (guint32 i = 0; i < edges.n; i++)
        {
          Neighbour neighbour = { .edge = dg_call_graph_get_edge (graph, edges.ids[i]),
                                  .back = dg_direction_reverse (direction) };
          neighbour.partner =
              dg_matcher_get (structure->matcher, side, neighbour.edge->ends[direction])->partner;
          if (neighbour.partner != DG_NO_ID)
            neighbour.n_edges =
                dg_call_graph_get_edges (other, neighbour.partner, neighbour.back).n;
          if (neighbour.n_edges == 0)
            continue;
          guint place = n;
          for (; place > 0 && chosen[place - 1].n_edges > neighbour.n_edges; place--)
            chosen[place] = chosen[place - 1];
          chosen[place] = neighbour;
          n = MIN (n + 1, MAX_NEIGHBOURS);
        }
    }
  return n;
}

guint
dg_structure_find_candidates (DgStructure *structure, DgSide side, DgId function,
                              DgId candidates[DG_MAX_CANDIDATES])
{
  Candidates found = { structure, dg_side_other (side), candidates, 0 };
  DgStructureSide *other = &structure->sides[found.side];

  const DgNode *node = find_groups (structure, side, function);
  for (guint k = 0; k + 1 < node->n_groups_plus_one; k++)
    {
      const DgIdList group = dg_id_groups_get (&other->groups, node->groups[k]);
      for (guint32 i = group.n; i-- > 0;)
        add_candidate (&found, group.ids[i]);
    }

  for (guint end = 0; end < 2; end++)
    {
      const DgId adjacent = node->adjacent[end];
      const DgId partner = adjacent != DG_NO_ID && !structure->sides[side].is_open[adjacent]
                               ? dg_matcher_get (structure->matcher, side, adjacent)->partner
                               : DG_NO_ID;
      if (partner != DG_NO_ID)
        add_candidate (&found, other->nodes[partner].adjacent[1 - end]);
    }

  Neighbour neighbours[MAX_NEIGHBOURS + 1];
  const guint n_neighbours = choose_neighbours (structure, side, function, neighbours);
  for (const Neighbour *neighbour = neighbours; neighbour < neighbours + n_neighbours; neighbour++)
    add_by_neighbour (&found, neighbour->partner, neighbour->back, neighbour->edge);
  return found.n;
}
