/* Squarified layout, after Bruls, Huizing and van Wijk. Rows are chosen in a rectangle that has no
 * headers or padding and are then stretched into the real one, so zooming never reshuffles them. */
#include "layout/views/treemap.h"

#define HEADER_HEIGHT 19.0
#define GROUP_PADDING 2.0
#define MIN_HEADED_WIDTH 76.0
#define MIN_HEADED_HEIGHT 58.0
/* Smaller tiles merge. */
#define MIN_TILE_AREA 320.0
/* Wide tiles hold longer labels than square ones. */
#define IDEAL_ASPECT 1.7

/* A rectangle that is being filled: where it is, and its proportions as the rows see them. */
typedef struct
{
  DgRect rect;
  DgSize ideal;
} Space;

static void fill (DgScene *scene, DgId parent, DgId node, Space space);

static double
get_weight (const DgScene *scene, DgId node)
{
  return dg_change_tree_get (scene->view->tree, node)->weights[DG_LAYER_MAIN];
}

/* Cuts @fraction off the left or the top of @space and returns it. */
static Space
cut (Space *space, gboolean from_left, double fraction)
{
  Space part = *space;
  fraction = CLAMP (fraction, 0, 1);
  if (from_left)
    {
      part.rect.width *= fraction;
      part.ideal.width *= fraction;
      space->rect.x += part.rect.width;
      space->rect.width -= part.rect.width;
      space->ideal.width -= part.ideal.width;
    }
  else
    {
      part.rect.height *= fraction;
      part.ideal.height *= fraction;
      space->rect.y += part.rect.height;
      space->rect.height -= part.rect.height;
      space->ideal.height -= part.ideal.height;
    }
  return part;
}

static gboolean
is_visible (const DgScene *scene, DgRect rect)
{
  return !dg_rect_is_empty (dg_rect_intersect (rect, dg_rect_from_size (scene->viewport.size)));
}

/* The tree has four levels, which bounds the recursion through fill(). */
static void
place (DgScene *scene, DgId parent, DgId id, Space space)
{
  if (!is_visible (scene, space.rect))
    return;
  const DgChangeTree *tree = scene->view->tree;
  const DgTreeNode *node = dg_change_tree_get (tree, id);
  const DgIdList children = dg_change_tree_get_children (tree, id, DG_LAYER_MAIN);
  const gboolean has_room =
      space.rect.width >= MIN_HEADED_WIDTH && space.rect.height >= MIN_HEADED_HEIGHT;

  /* A frame around one thing only takes room from its label. */
  if (children.n == 1 && (node->kind != DG_NODE_OBJECT || !has_room))
    {
      place (scene, parent, children.ids[0], space);
      return;
    }
  const DgId index = dg_scene_add_node (scene, parent, id, DG_LAYER_MAIN, space.rect);
  if (children.n == 0)
    return;

  DgShape *shape = dg_scene_get_shape (scene, index);
  shape->kind = DG_SHAPE_GROUP;
  if (has_room)
    {
      space.rect = dg_rect_inset (space.rect, GROUP_PADDING);
      space.rect.y += HEADER_HEIGHT - GROUP_PADDING;
      space.rect.height -= HEADER_HEIGHT - GROUP_PADDING;
    }
  shape->content = space.rect;
  fill (scene, index, id, space);
}

/* How many of @nodes make the row with the squarest tiles, and their weight. */
static guint32
choose_row (const DgScene *scene, DgIdList nodes, double weight_left, DgSize ideal, double *sum)
{
  const double elongation = fmax (ideal.width, ideal.height) / fmin (ideal.width, ideal.height);
  const double largest = get_weight (scene, nodes.ids[0]);
  double worst = INFINITY;
  guint32 n = 0;

  for (*sum = 0; n < nodes.n; n++)
    {
      const double weight = get_weight (scene, nodes.ids[n]);
      const double grown = *sum + weight;
      const double thickness = elongation * grown / weight_left;
      const double aspect = fmax (thickness * grown / weight, largest / grown / thickness);
      if (n > 0 && !(aspect <= worst))
        break;
      worst = aspect;
      *sum = grown;
    }
  return n;
}

static void
fill (DgScene *scene, DgId parent, DgId node, Space space)
{
  DgIdList rest = dg_change_tree_get_children (scene->view->tree, node, DG_LAYER_MAIN);
  double weight_left = get_weight (scene, node);

  while (rest.n > 0 && is_visible (scene, space.rect))
    {
      const double largest = get_weight (scene, rest.ids[0]);
      weight_left = fmax (weight_left, largest);
      if (rest.n > 1 &&
          space.rect.width * space.rect.height * largest / weight_left < MIN_TILE_AREA)
        {
          dg_scene_add_others (scene, parent, rest, DG_LAYER_MAIN, space.rect);
          return;
        }

      double sum;
      const guint32 n = choose_row (scene, rest, weight_left, space.ideal, &sum);
      const gboolean is_column = space.ideal.width >= space.ideal.height;
      Space row = cut (&space, is_column, n == rest.n ? 1 : sum / weight_left);
      weight_left -= sum;
      for (guint32 i = 0; i < n; i++)
        {
          const double weight = get_weight (scene, rest.ids[i]);
          place (scene, parent, rest.ids[i], cut (&row, !is_column, i + 1 == n ? 1 : weight / sum));
          sum -= weight;
        }
      rest = (DgIdList){ rest.ids + n, rest.n - n };
    }
}

void
dg_treemap_lay_out (DgScene *scene)
{
  const DgChangeTree *tree = scene->view->tree;
  const DgSize size = scene->viewport.size;
  const Space space = { dg_camera_map_rect (scene->viewport.camera, dg_rect_from_size (size)),
                        { size.width / IDEAL_ASPECT, size.height } };

  DgId node = scene->viewport.root;
  DgIdList children = dg_change_tree_get_children (tree, node, DG_LAYER_MAIN);
  /* Where the producer names no objects, there is nothing to put around the files. */
  if (children.n == 1 && dg_change_tree_get (tree, children.ids[0])->kind == DG_NODE_OBJECT &&
      dg_change_tree_get (tree, children.ids[0])->name[0] == '\0')
    node = children.ids[0];
  fill (scene, DG_NO_ID, node, space);
}
