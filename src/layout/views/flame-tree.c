#include "layout/views/flame-tree.h"

#include <math.h>

#define SPARE_FRAMES 50000U

/* Until a node's turn comes, its weights are those of its children. Rounding and negative costs
 * can make these more than its own cost. */
static void
weigh (DgChangeTree *tree, DgSide side)
{
  for (DgId id = tree->nodes->len; id-- > 0;)
    {
      DgTreeNode *node = dg_change_tree_get (tree, id);
      double *weights = node->weights;
      weights[DG_LAYER_MAIN] = fmax (weights[DG_LAYER_MAIN], (double) node->change.costs[side]);
      if (weights[DG_LAYER_MAIN] == 0)
        weights[DG_LAYER_ABSENT] =
            fmax (weights[DG_LAYER_ABSENT], (double) node->change.costs[dg_side_other (side)]);
      for (DgLayer layer = 0; id != DG_ROOT_NODE && layer < DG_N_LAYERS; layer++)
        dg_change_tree_get (tree, node->parent)->weights[layer] += weights[layer];
    }
}

DgChangeTree *
dg_flame_tree_new (const DgDeltas *deltas, const DgViewOptions *options)
{
  DgChangeTree *tree = dg_change_tree_new ();
  g_autoptr (DgCallTree) calls = dg_call_tree_new (
      deltas, options->is_inverted ? DG_TREE_BOTTOM_UP : DG_TREE_TOP_DOWN, options->focus);
  dg_call_tree_grow (calls, SPARE_FRAMES);
  for (DgId id = 0; id < dg_call_tree_count_nodes (calls); id++)
    {
      const DgCallNode *node = dg_call_tree_get (calls, id);
      const DgId row = node->cost.row;
      if (row != DG_NO_ID)
        dg_change_tree_add (tree, node->parent, DG_NODE_FUNCTION,
                            deltas->comparison->rows[row].name, row);
      else if (id != DG_ROOT_NODE)
        dg_change_tree_add (tree, node->parent, DG_NODE_START_UP, "", row);
      DgTreeNode *frame = dg_change_tree_get (tree, id);
      frame->change = dg_call_node_get_change (node);
      frame->is_estimate = dg_portion_is_estimate (&node->cost);
    }
  weigh (tree, options->side);
  dg_change_tree_finish (tree);
  return tree;
}
