#include "layout/views/change-tree.h"

#include "model/key-sort.h"

DgChangeTree *
dg_change_tree_new (void)
{
  DgChangeTree *tree = g_new0 (DgChangeTree, 1);
  tree->nodes = g_array_new (FALSE, FALSE, sizeof (DgTreeNode));
  dg_change_tree_add (tree, DG_NO_ID, DG_NODE_ROOT, "", DG_NO_ID);
  return tree;
}

void
dg_change_tree_free (DgChangeTree *tree)
{
  for (DgLayer layer = 0; layer < DG_N_LAYERS; layer++)
    dg_id_groups_clear (&tree->children[layer]);
  g_array_unref (tree->nodes);
  g_free (tree);
}

DgId
dg_change_tree_add (DgChangeTree *tree, DgId parent, DgNodeKind kind, const char *name, DgId row)
{
  const DgTreeNode node = { .parent = parent, .row = row, .kind = kind, .name = name };
  g_array_append_val (tree->nodes, node);
  return tree->nodes->len - 1;
}

typedef struct
{
  const DgChangeTree *tree;
  DgLayer layer;
} Order;

static guint64
get_weight_key (DgId id, gsize depth G_GNUC_UNUSED, gboolean *more, gconstpointer data)
{
  const Order *order = data;
  *more = FALSE;
  return dg_key_from_number (-dg_change_tree_get (order->tree, id)->weights[order->layer]);
}

void
dg_change_tree_finish (DgChangeTree *tree)
{
  const guint32 n_nodes = tree->nodes->len;
  g_autofree DgId *parents = g_new (DgId, n_nodes);
  for (DgId id = n_nodes - 1; id != DG_ROOT_NODE; id--)
    {
      const DgTreeNode *node = dg_change_tree_get (tree, id);
      DgTreeNode *parent = dg_change_tree_get (tree, node->parent);
      if (node->weights[DG_LAYER_MAIN] + node->weights[DG_LAYER_ABSENT] > 0)
        parent->height = MAX (parent->height, node->height + 1);
    }

  for (DgLayer layer = 0; layer < DG_N_LAYERS; layer++)
    {
      for (DgId id = 0; id < n_nodes; id++)
        {
          const DgTreeNode *node = dg_change_tree_get (tree, id);
          parents[id] = node->weights[layer] > 0 ? node->parent : DG_NO_ID;
        }
      DgIdGroups *groups = &tree->children[layer];
      dg_id_groups_init (groups, n_nodes, parents, sizeof (DgId), n_nodes);

      Order order = { tree, layer };
      for (DgId id = 0; id < n_nodes; id++)
        if (dg_id_groups_get (groups, id).n > 1)
          dg_sort_by_key (groups->ids + groups->starts[id], dg_id_groups_get (groups, id).n,
                          get_weight_key, &order);
    }
}

DgId
dg_change_tree_find_row (const DgChangeTree *tree, DgId row)
{
  DgId best = DG_NO_ID;
  double best_weight = 0;
  for (DgId id = 0; row != DG_NO_ID && id < tree->nodes->len; id++)
    {
      const DgTreeNode *node = dg_change_tree_get (tree, id);
      const double weight = node->weights[DG_LAYER_MAIN] + node->weights[DG_LAYER_ABSENT];
      if (node->row == row && weight > best_weight)
        {
          best = id;
          best_weight = weight;
        }
    }
  return best;
}

static DgId
find_child (const DgChangeTree *tree, DgId parent, const DgTreeNode *like)
{
  for (DgLayer layer = 0; layer < DG_N_LAYERS; layer++)
    {
      const DgIdList children = dg_change_tree_get_children (tree, parent, layer);
      for (guint32 i = 0; i < children.n; i++)
        {
          const DgTreeNode *child = dg_change_tree_get (tree, children.ids[i]);
          if (child->kind == like->kind && g_str_equal (child->name, like->name))
            return children.ids[i];
        }
    }
  return DG_NO_ID;
}

DgId
dg_change_tree_follow (const DgChangeTree *tree, const DgChangeTree *old, DgId node)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (; node != DG_ROOT_NODE; node = dg_change_tree_get (old, node)->parent)
    g_array_append_val (path, node);

  for (guint i = path->len; i-- > 0;)
    {
      const DgId child =
          find_child (tree, node, dg_change_tree_get (old, g_array_index (path, DgId, i)));
      if (child == DG_NO_ID)
        break;
      node = child;
    }
  return node;
}
