/* The shapes of a view in one viewport, which the layouts add and the painters draw. */
#pragma once

#include "layout/views/view.h"

typedef enum
{
  /* A tile, a frame, or a node of the call graph. */
  DG_SHAPE_BOX,
  /* A tile that holds others. */
  DG_SHAPE_GROUP,
  /* Siblings too small to draw one by one. */
  DG_SHAPE_OTHERS,
  /* An edge of the call graph. Its rectangle is its label's. */
  DG_SHAPE_CALL,
} DgShapeKind;

typedef struct
{
  DgShapeKind kind;
  /* In the viewport's coordinates. It can reach far outside. */
  DgRect rect;
  /* The part of a group that its tiles fill. */
  DgRect content;
  /* The shape around or above it, or DG_NO_ID. */
  DgId parent;
  /* A node of the tree, or a node or edge of the graph. For others, the first of them. */
  DgId item;
  /* DG_NO_ID unless it is one function. */
  DgId row;
  guint32 n_others;
  DgLayer layer;
  double weight;
  DgChange change;
} DgShape;

typedef struct
{
  DgView *view;
  DgViewport viewport;
  /* In painting order. */
  GArray *shapes;
  /* Of a flame graph: all its levels. */
  double height;
  /* Frames worth seeing lie below the viewport. */
  gboolean goes_deeper;
  /* The absent stacks are drawn at a larger scale than the rest. */
  gboolean magnifies_absent;
} DgScene;

DgId dg_scene_add_node (DgScene *scene, DgId parent, DgId node, DgLayer layer, DgRect rect);
void dg_scene_add_others (DgScene *scene, DgId parent, DgIdList nodes, DgLayer layer, DgRect rect);

static inline DgShape *
dg_scene_get_shape (const DgScene *scene, DgId index)
{
  return &g_array_index (scene->shapes, DgShape, index);
}
