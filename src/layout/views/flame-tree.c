#include "layout/views/flame-tree.h"

#include <math.h>

#include "layout/views/flame-estimate.h"
#include "layout/views/main-function.h"
#include "model/id-map.h"

/* Where a stack goes in the tree. */
typedef struct
{
  /* DG_NO_ID outside the focus. */
  DgId node;
  gboolean is_in_main;
} Place;

/* One frame that differs between the sides would make all below it look new. So main() starts at
 * the top, whatever ran it, and a function that one side inlined is part of its caller on both. */
static void
add_stacks (DgChangeTree *tree, const DgDeltas *deltas, const GArray *stacks, DgId focus)
{
  g_autofree Place *places = g_new0 (Place, stacks->len);
  g_auto (DgIdMap) nodes = { 0 };
  const Place top = { focus == DG_NO_ID ? DG_ROOT_NODE : DG_NO_ID, focus != DG_NO_ID };

  for (guint i = 0; i < stacks->len; i++)
    {
      const DgStackNode *stack = &g_array_index (stacks, DgStackNode, i);
      const DgRow *row = &deltas->comparison->rows[stack->row];
      Place place = stack->parent == DG_NO_ID ? top : places[stack->parent];
      if (place.node == DG_NO_ID ? stack->row == focus : !place.is_in_main && dg_row_is_main (row))
        place = (Place){ DG_ROOT_NODE, TRUE };

      if (place.node == DG_ROOT_NODE || (place.node != DG_NO_ID && row->inlined_into == DG_NO_ID))
        {
          const DgId parent = place.node;
          place.node = dg_id_map_add (&nodes, dg_id_pair (parent, stack->row), tree->nodes->len);
          if (place.node == tree->nodes->len)
            dg_change_tree_add (tree, parent, DG_NODE_FUNCTION, row->name, stack->row);
        }
      const DgCost *self = stack->costs[DG_SELF];
      if (place.node != DG_NO_ID)
        dg_change_add (&dg_change_tree_get (tree, place.node)->change,
                       dg_change_new (self[DG_BEFORE], self[DG_AFTER], FALSE));
      places[i] = place;
    }

  for (DgId id = tree->nodes->len - 1; id > DG_ROOT_NODE; id--)
    {
      const DgTreeNode *node = dg_change_tree_get (tree, id);
      dg_change_add (&dg_change_tree_get (tree, node->parent)->change, node->change);
    }
  /* An estimate's rounding must not show in the total. */
  if (focus == DG_NO_ID)
    dg_change_tree_get (tree, DG_ROOT_NODE)->change = dg_change_of_total (deltas);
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

/* Dividing in proportion invents changes where one caller's work grows. Only those keep their
 * colour that go the way of the call's measured change. */
static void
discount_guesses (DgChangeTree *tree, const DgDeltas *deltas)
{
  g_auto (DgIdMap) calls = { 0 };
  dg_comparison_index_calls (deltas->comparison, &calls);
  for (DgId id = 1; id < tree->nodes->len; id++)
    {
      DgTreeNode *node = dg_change_tree_get (tree, id);
      const DgId caller = dg_change_tree_get (tree, node->parent)->row;
      const DgId call =
          caller != DG_NO_ID ? dg_id_map_get (&calls, dg_id_pair (caller, node->row)) : DG_NO_ID;
      const DgCost measured = call != DG_NO_ID
                                  ? dg_deltas_get_call_delta (deltas, call)
                                  : dg_deltas_get_delta (deltas, node->row, DG_INCLUSIVE);
      const gboolean is_on_both =
          node->change.costs[DG_BEFORE] != 0 && node->change.costs[DG_AFTER] != 0;
      if (is_on_both && (measured == 0 || (measured > 0) != (node->change.signal > 0)))
        node->change.signal = 0;
    }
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
  g_autoptr (GArray) stacks = dg_comparison_has_stacks (deltas->comparison)
                                  ? dg_stacks_merge (deltas)
                                  : dg_flame_estimate (deltas, options->focus);
  add_stacks (tree, deltas, stacks, options->focus);

  for (DgId id = 0; id < tree->nodes->len; id++)
    {
      DgTreeNode *node = dg_change_tree_get (tree, id);
      discount_noise (node, deltas, id == DG_ROOT_NODE ? options->focus : node->row);
    }
  if (!dg_comparison_has_stacks (deltas->comparison))
    discount_guesses (tree, deltas);
  weigh (tree, options->side);
  dg_change_tree_finish (tree);
  return tree;
}
