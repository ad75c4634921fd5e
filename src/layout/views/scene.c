#include "layout/views/scene.h"

#include "layout/views/flame.h"
#include "layout/views/treemap.h"

#define EDGE_REACH 6.0

static void
add_graph_shape (DgScene *scene, DgShapeKind kind, DgId item, DgId row, DgRect rect,
                 DgChange change)
{
  const DgShape shape = { .kind = kind,
                          .rect = dg_camera_map_rect (scene->viewport.camera, rect),
                          .parent = DG_NO_ID,
                          .item = item,
                          .row = row,
                          .change = change };
  g_array_append_val (scene->shapes, shape);
}

static void
lay_out_graph (DgScene *scene)
{
  const DgGraph *graph = scene->view->graph;
  const DgDeltas *deltas = scene->view->diff->deltas;
  for (DgId id = 0; id < graph->edges->len; id++)
    {
      const DgGraphEdge *edge = dg_graph_get_edge (graph, id);
      add_graph_shape (scene, DG_SHAPE_CALL, id, DG_NO_ID, edge->label,
                       dg_change_of_call (deltas, edge->call));
    }
  for (DgId id = 0; id < graph->nodes->len; id++)
    {
      const DgGraphNode *node = dg_graph_get_node (graph, id);
      add_graph_shape (scene, DG_SHAPE_BOX, id, node->row, node->rect,
                       dg_change_of_row (deltas, node->row, DG_INCLUSIVE));
    }
}

DgScene *
dg_scene_new (const DgView *view, DgViewport viewport)
{
  DgScene *scene = g_new0 (DgScene, 1);
  scene->view = dg_view_ref (view);
  scene->viewport = viewport;
  scene->shapes = g_array_new (FALSE, FALSE, sizeof (DgShape));
  if (view->blank != DG_BLANK_NOT || dg_rect_is_empty (dg_rect_from_size (viewport.size)))
    return scene;

  switch (view->options.kind)
    {
    case DG_VIEW_TREEMAP:
      dg_treemap_lay_out (scene);
      break;
    case DG_VIEW_GRAPH:
      lay_out_graph (scene);
      break;
    case DG_VIEW_FLAME:
      scene->height = dg_flame_get_height (view->tree, viewport.root, viewport.size);
      dg_flame_lay_out (scene);
      break;
    }
  return scene;
}

void
dg_scene_free (DgScene *scene)
{
  g_array_unref (scene->shapes);
  dg_view_unref (scene->view);
  g_free (scene);
}

DgId
dg_scene_hit (const DgScene *scene, DgPoint point)
{
  for (DgId index = scene->shapes->len; index-- > 0;)
    if (dg_rect_contains (dg_scene_get_shape (scene, index)->rect, point))
      return index;
  if (scene->view->graph == NULL || scene->shapes->len == 0)
    return DG_NO_ID;

  /* Edges come first among the shapes, so their ids are the same. */
  const DgCamera undo = dg_camera_between (scene->viewport.camera, DG_CAMERA_IDENTITY);
  return dg_graph_find_edge (scene->view->graph, dg_camera_map_point (undo, point),
                             EDGE_REACH * undo.zoom.x);
}

DgId
dg_scene_find_row (const DgScene *scene, DgId row)
{
  DgId best = DG_NO_ID;
  for (DgId index = 0; row != DG_NO_ID && index < scene->shapes->len; index++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, index);
      if (shape->row == row &&
          (best == DG_NO_ID || shape->weight > dg_scene_get_shape (scene, best)->weight))
        best = index;
    }
  return best;
}

DgId
dg_scene_find_shape (const DgScene *scene, const DgShape *shape)
{
  for (DgId index = 0; index < scene->shapes->len; index++)
    {
      const DgShape *other = dg_scene_get_shape (scene, index);
      if (other->item == shape->item && other->kind == shape->kind && other->layer == shape->layer)
        return index;
    }
  return DG_NO_ID;
}

static gboolean
is_stop (const DgShape *shape)
{
  return shape->kind == DG_SHAPE_BOX || shape->kind == DG_SHAPE_OTHERS;
}

static DgId
find_first_stop (const DgScene *scene)
{
  const DgGraph *graph = scene->view->graph;
  if (graph != NULL)
    return dg_scene_find_row (scene, dg_graph_get_node (graph, graph->centre)->row);
  for (DgId index = 0; index < scene->shapes->len; index++)
    if (is_stop (dg_scene_get_shape (scene, index)))
      return index;
  return DG_NO_ID;
}

/* Turns @rect so that @direction points right. */
static DgRect
turn (DgRect rect, DgPoint direction)
{
  if (direction.y != 0)
    rect = (DgRect){ rect.y, rect.x, rect.height, rect.width };
  if (direction.x + direction.y < 0)
    rect.x = -rect.x - rect.width;
  return rect;
}

DgId
dg_scene_step (const DgScene *scene, DgId from, DgPoint direction)
{
  if (from == DG_NO_ID)
    return find_first_stop (scene);

  const DgRect start = turn (dg_scene_get_shape (scene, from)->rect, direction);
  const gboolean is_graph = scene->view->graph != NULL;
  DgId best = DG_NO_ID;
  double best_distance = INFINITY;
  for (DgId index = 0; index < scene->shapes->len; index++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, index);
      const DgRect rect = turn (shape->rect, direction);
      const double ahead = rect.x - start.x - start.width;
      const double overlap =
          fmin (rect.y + rect.height, start.y + start.height) - fmax (rect.y, start.y);
      if (!is_stop (shape) || index == from || ahead < -0.01 || (!is_graph && overlap < 0.01))
        continue;
      /* Of two that are equally near, the one that shares more of the edge. */
      const double distance = ahead - overlap * (overlap < 0 ? 1.5 : 0.01);
      if (distance < best_distance)
        {
          best = index;
          best_distance = distance;
        }
    }
  return best;
}
