/* The shapes of a view in one viewport: what is painted, and what a point or a key finds. */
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

DgScene *dg_scene_new (const DgView *view, DgViewport viewport);
void dg_scene_free (DgScene *scene);

/* These return the index of a shape, or DG_NO_ID. */
DgId dg_scene_hit (const DgScene *scene, DgPoint point);
/* The largest shape of @row. */
DgId dg_scene_find_row (const DgScene *scene, DgId row);
/* What stands for the same thing as @shape, which is from another scene of the view. */
DgId dg_scene_find_shape (const DgScene *scene, const DgShape *shape);
/* The nearest box from @from along @direction, a unit vector on an axis. From DG_NO_ID, it is the
 * most important box. */
DgId dg_scene_step (const DgScene *scene, DgId from, DgPoint direction);

/* For the layouts. */
DgId dg_scene_add_node (DgScene *scene, DgId parent, DgId node, DgLayer layer, DgRect rect);
void dg_scene_add_others (DgScene *scene, DgId parent, DgIdList nodes, DgLayer layer, DgRect rect);

static inline DgShape *
dg_scene_get_shape (const DgScene *scene, DgId index)
{
  return &g_array_index (scene->shapes, DgShape, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgScene, dg_scene_free)
