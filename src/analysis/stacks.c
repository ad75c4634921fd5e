#include "analysis/stacks.h"

#include "analysis/stack-costs.h"
#include "model/id-map.h"

static void
merge_side (const DgDeltas *deltas, DgSide side, GArray *nodes, DgIdMap *node_of_key)
{
  const DgComparisonSide *mapping = &deltas->comparison->sides[side];
  const DgProfile *profile = mapping->profile;
  g_autofree DgId *calls = dg_stacks_find_calls (mapping);
  g_autofree DgId *node_of_frame = g_new0 (DgId, (gsize) profile->n_frames + 1);
  for (DgId id = 0; id < profile->n_frames; id++)
    {
      const DgId above = profile->frames[id].parent;
      const DgStackNode blank = { .parent = above != DG_NO_ID ? node_of_frame[above] : DG_NO_ID,
                                  .row = mapping->row_of_symbol[profile->frames[id].symbol] };
      const gboolean is_jump_to_clone = above != DG_NO_ID && calls[id] == DG_NO_ID;
      node_of_frame[id] =
          is_jump_to_clone
              ? blank.parent
              : dg_id_map_add (node_of_key, dg_id_pair (blank.parent, blank.row), nodes->len);
      if (node_of_frame[id] == nodes->len)
        g_array_append_val (nodes, blank);
      DgCost *self = &dg_stacks_get (nodes, node_of_frame[id])->costs[DG_SELF][side];
      *self = dg_cost_add (*self, dg_deltas_read_cost (deltas, side, profile->frame_costs, id));
    }
}

void
dg_stacks_add_up (GArray *stacks)
{
  for (DgId id = 0; id < stacks->len; id++)
    {
      DgStackNode *node = dg_stacks_get (stacks, id);
      memcpy (node->costs[DG_INCLUSIVE], node->costs[DG_SELF], sizeof node->costs[DG_SELF]);
    }
  for (DgId id = stacks->len; id-- > 0;)
    {
      const DgStackNode *node = dg_stacks_get (stacks, id);
      for (DgSide side = 0; side < DG_N_SIDES && node->parent != DG_NO_ID; side++)
        {
          DgCost *above = dg_stacks_get (stacks, node->parent)->costs[DG_INCLUSIVE];
          above[side] = dg_cost_add (above[side], node->costs[DG_INCLUSIVE][side]);
        }
    }
}

GArray *
dg_stacks_merge (const DgDeltas *deltas)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (DgStackNode));
  g_auto (DgIdMap) node_of_key = { 0 };
  merge_side (deltas, DG_BEFORE, nodes, &node_of_key);
  merge_side (deltas, DG_AFTER, nodes, &node_of_key);
  dg_stacks_add_up (nodes);
  return nodes;
}

gboolean
dg_stacks_cut (GArray *stacks, guint32 depth)
{
  g_autofree guint32 *depths = g_new (guint32, stacks->len);
  for (DgId id = 0; id < stacks->len; id++)
    {
      const DgId parent = dg_stacks_get (stacks, id)->parent;
      depths[id] = parent == DG_NO_ID ? 1 : depths[parent] + 1;
    }
  gboolean is_cut = FALSE;
  for (DgId id = stacks->len; id-- > 0;)
    for (DgSide side = 0; side < DG_N_SIDES && depths[id] > depth; side++)
      {
        DgStackNode *node = dg_stacks_get (stacks, id);
        DgCost *above = &dg_stacks_get (stacks, node->parent)->costs[DG_SELF][side];
        *above = dg_cost_add (*above, node->costs[DG_SELF][side]);
        node->costs[DG_SELF][side] = 0;
        is_cut = TRUE;
      }
  return is_cut;
}
