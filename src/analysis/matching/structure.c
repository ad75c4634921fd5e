#include "analysis/matching/structure.h"

#include "analysis/matching/code-role.h"
#include "model/huge-pages.h"

int
dg_position_compare (const void *a, const void *b)
{
  const DgPosition *x = a;
  const DgPosition *y = b;
  if (x->group != y->group)
    return x->group < y->group ? -1 : 1;
  if (x->side != y->side)
    return x->side < y->side ? -1 : 1;
  if (x->ordinal != y->ordinal)
    return x->ordinal < y->ordinal ? -1 : 1;
  return (x->function > y->function) - (x->function < y->function);
}

/* Compilers keep the order of the source, so addresses and numbers shift but seldom cross. */
static void
find_order (const DgMatcherSide *side, DgNode *nodes)
{
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (DgPosition));
  for (DgId id = 0; id < side->n_functions; id++)
    {
      const DgFunction *function = &side->functions[id];
      const gboolean is_address = function->name->traits.kind == DG_NAME_ADDRESS;
      const DgPosition position = {
        .group = dg_id_pair (function->name->shape,
                             is_address ? function->object.key : function->file.key),
        .ordinal = function->name->traits.ordinal,
        .function = id,
      };
      nodes[id].adjacent[0] = nodes[id].adjacent[1] = DG_NO_ID;
      if (function->partner == DG_NO_ID || function->name->traits.kind != DG_NAME_PLAIN)
        g_array_append_val (positions, position);
    }
  g_array_sort (positions, dg_position_compare);

  const DgPosition *all = (const DgPosition *) (void *) positions->data;
  for (guint start = 0, end = 0; start < positions->len; start = end)
    {
      while (end < positions->len && all[end].group == all[start].group)
        end++;
      for (guint i = start; i < end; i++)
        {
          DgNode *node = &nodes[all[i].function];
          node->n_in_order = end - start;
          if (i > start)
            node->adjacent[0] = all[i - 1].function;
          if (i + 1 == end)
            continue;
          node->adjacent[1] = all[i + 1].function;
          node->size = all[i + 1].ordinal - all[i].ordinal;
        }
    }
}

static void
describe_function (DgStructure *structure, DgSide side, DgId id)
{
  const DgCallGraph *graph = &structure->sides[side].graph;
  const DgFunction *function = dg_matcher_get (structure->matcher, side, id);
  DgNode *node = &structure->sides[side].nodes[id];
  node->shape = function->name->shape;
  node->stem = function->name->stem;
  node->is_address = function->name->traits.kind == DG_NAME_ADDRESS;
  node->is_library =
      function->name->traits.kind != DG_NAME_ADDRESS && !function->in_unchanged_object &&
      dg_role_of_function (function->name->full, function->file.text, function->object.text,
                           dg_role_of_place (function->file.text, function->object.text)) !=
          DG_ROLE_PROGRAM;
  node->inclusive = function->self;
  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    {
      const DgIdList edges = dg_call_graph_get_edges (graph, id, direction);
      for (guint32 i = 0; i < edges.n; i++)
        {
          const DgEdge *edge = dg_call_graph_get_edge (graph, edges.ids[i]);
          node->n_known +=
              dg_matcher_get (structure->matcher, side, edge->ends[direction])->partner != DG_NO_ID;
          if (direction == DG_TO_CALLEES)
            node->inclusive = dg_cost_add (node->inclusive, edge->cost);
        }
    }
}

static void
init_side (DgSide side, gpointer data)
{
  DgStructure *structure = data;
  const DgMatcher *matcher = structure->matcher;
  const DgMatcherSide *own = &matcher->sides[side];
  guint8 *is_open = structure->sides[side].is_open = g_new0 (guint8, own->n_functions + 1);
  for (guint i = 0; i < own->open->len; i++)
    is_open[dg_matcher_get_open (matcher, side, i)] = TRUE;
  dg_call_graph_init (&structure->sides[side].graph, matcher, side, is_open);

  structure->sides[side].nodes = dg_dense_new0 (DgNode, own->n_functions + 1);
  find_order (own, structure->sides[side].nodes);
  for (guint i = 0; i < own->open->len; i++)
    describe_function (structure, side, dg_matcher_get_open (matcher, side, i));
  dg_structure_index_functions (structure, side);
}

void
dg_structure_init (DgStructure *structure, DgMatcher *matcher)
{
  *structure = (DgStructure){ .matcher = matcher };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < matcher->sides[side].open->len; i++)
      dg_match_names_find_stem (
          matcher->names,
          dg_matcher_get (matcher, side, dg_matcher_get_open (matcher, side, i))->name);
  dg_matcher_for_both_sides (matcher, init_side, structure);

  for (DgId id = 0; id < matcher->sides[DG_BEFORE].n_functions; id++)
    {
      const DgFunction *function = dg_matcher_get (matcher, DG_BEFORE, id);
      const DgId pair[DG_N_SIDES] = { id, function->partner };
      if (function->partner != DG_NO_ID && function->name->closure != DG_EMPTY_STRING)
        dg_structure_note_closures (structure, pair);
    }
}

void
dg_structure_clear (DgStructure *structure)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgStructureSide *own = &structure->sides[side];
      dg_call_graph_clear (&own->graph);
      g_free (own->nodes);
      g_free (own->is_open);
      dg_id_map_clear (&own->closure_partners);
      dg_id_map_clear (&own->group_of_key);
      dg_id_groups_clear (&own->groups);
    }
}
