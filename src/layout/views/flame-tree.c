#include "analysis/stacks.h"
#include "layout/views/flame-estimate.h"
#include "layout/views/flame.h"
#include "model/id-map.h"

/* With a focus, the stacks under its outermost activations merge into one. */
static void
add_stacks (DgChangeTree *tree, const DgDeltas *deltas, DgId focus)
{
  g_autoptr (GArray) stacks = dg_stacks_merge (deltas);
  g_autofree DgId *node_of_stack = g_new (DgId, stacks->len);
  g_auto (DgIdMap) nodes = { 0 };

  for (guint i = 0; i < stacks->len; i++)
    {
      const DgStackNode *stack = &g_array_index (stacks, DgStackNode, i);
      DgId parent = stack->parent == DG_NO_ID ? DG_NO_ID : node_of_stack[stack->parent];
      node_of_stack[i] = DG_NO_ID;
      if (parent == DG_NO_ID && focus != DG_NO_ID && stack->row != focus)
        continue;

      const DgCost *costs = stack->costs[DG_INCLUSIVE];
      const DgChange change = dg_change_new (costs[DG_BEFORE], costs[DG_AFTER], FALSE);
      if (parent == DG_NO_ID)
        {
          parent = DG_ROOT_NODE;
          dg_change_add (&dg_change_tree_get (tree, parent)->change, change);
        }
      node_of_stack[i] = dg_id_map_add (&nodes, dg_id_pair (parent, stack->row), tree->nodes->len);
      if (node_of_stack[i] == tree->nodes->len)
        dg_change_tree_add (tree, parent, DG_NODE_FUNCTION,
                            deltas->comparison->rows[stack->row].name, stack->row);
      dg_change_add (&dg_change_tree_get (tree, node_of_stack[i])->change, change);
    }
}

/* A stack holds a part of its function's samples, and their error goes with the square root. */
static void
discount_noise (DgTreeNode *node, const DgDeltas *deltas, DgId row)
{
  const DgChange whole =
      row == DG_NO_ID ? dg_change_of_total (deltas) : dg_change_of_row (deltas, row, DG_INCLUSIVE);
  const DgCost margin = row == DG_NO_ID ? dg_deltas_get_total_margin (deltas)
                                        : dg_deltas_get_margin (deltas, row, DG_INCLUSIVE);
  const double part = dg_change_get_extent (node->change) / fmax (dg_change_get_extent (whole), 1);
  const DgCost delta = dg_change_get_delta (node->change);
  node->change.signal = fabs ((double) delta) > (double) margin * sqrt (fmin (part, 1)) ? delta : 0;
}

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
  if (dg_comparison_has_stacks (deltas->comparison))
    add_stacks (tree, deltas, options->focus);
  else
    dg_flame_estimate (tree, deltas, options->focus);

  for (DgId id = 0; id < tree->nodes->len; id++)
    {
      DgTreeNode *node = dg_change_tree_get (tree, id);
      discount_noise (node, deltas, id == DG_ROOT_NODE ? options->focus : node->row);
    }
  weigh (tree, options->side);
  dg_change_tree_finish (tree);
  return tree;
}
