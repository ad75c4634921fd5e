#include "layout/views/shapes.h"

DgId
dg_scene_add_node (DgScene *scene, DgId parent, DgId node, DgLayer layer, DgRect rect)
{
  const DgTreeNode *source = dg_change_tree_get (scene->view->tree, node);
  const DgShape shape = { .kind = DG_SHAPE_BOX,
                          .rect = rect,
                          .parent = parent,
                          .item = node,
                          .row = source->row,
                          .layer = layer,
                          .weight = source->weights[layer],
                          .change = source->change };
  g_array_append_val (scene->shapes, shape);
  return scene->shapes->len - 1;
}

void
dg_scene_add_others (DgScene *scene, DgId parent, DgIdList nodes, DgLayer layer, DgRect rect)
{
  DgShape *shape =
      dg_scene_get_shape (scene, dg_scene_add_node (scene, parent, nodes.ids[0], layer, rect));
  shape->kind = DG_SHAPE_OTHERS;
  shape->row = DG_NO_ID;
  shape->n_others = nodes.n;
  for (guint32 i = 1; i < nodes.n; i++)
    {
      const DgTreeNode *node = dg_change_tree_get (scene->view->tree, nodes.ids[i]);
      shape->weight += node->weights[layer];
      dg_change_add (&shape->change, node->change);
    }
}
