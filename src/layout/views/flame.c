#include "layout/views/flame.h"

#define MIN_ROW_HEIGHT 18.0
#define MAX_ROW_HEIGHT 60.0
/* Narrower frames merge. */
#define MIN_FRAME_WIDTH 3.0
#define PANEL_GAP 10.0
/* Absent stacks get a panel from this share on, and it is at least so wide, to be legible. */
#define MIN_ABSENT_SHARE 0.001
#define MIN_ABSENT_PANEL 0.13
/* Frames thinner than this share do not make the rows lower. */
#define NOTABLE_SHARE 0.01

typedef struct
{
  DgId node;
  /* The shape above it. */
  DgId parent;
  guint32 level;
  double x;
} Frame;

/* How many levels from @root down have a notable frame. */
static guint32
count_levels (const DgChangeTree *tree, DgId root)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  const double *whole = dg_change_tree_get (tree, root)->weights;
  const double min_weight = NOTABLE_SHARE * (whole[DG_LAYER_MAIN] + whole[DG_LAYER_ABSENT]);
  guint32 n_levels = 1;

  for (DgLayer layer = 0; layer < DG_N_LAYERS; layer++)
    {
      g_array_set_size (frames, 0);
      g_array_append_vals (frames, &(Frame){ .node = root }, 1);
      for (guint next = 0; next < frames->len; next++)
        {
          const Frame frame = g_array_index (frames, Frame, next);
          const DgIdList children = dg_change_tree_get_children (tree, frame.node, layer);
          n_levels = MAX (n_levels, frame.level + 1);
          for (guint32 i = 0; i < children.n; i++)
            {
              if (dg_change_tree_get (tree, children.ids[i])->weights[layer] < min_weight)
                break;
              const Frame child = { .node = children.ids[i], .level = frame.level + 1 };
              g_array_append_val (frames, child);
            }
        }
    }
  return n_levels;
}

static double
get_row_height (const DgChangeTree *tree, DgId root, DgSize size)
{
  const double fitting = floor (size.height / count_levels (tree, root));
  return CLAMP (fitting, MIN_ROW_HEIGHT, MAX_ROW_HEIGHT);
}

double
dg_flame_get_height (const DgChangeTree *tree, DgId root, DgSize size)
{
  return get_row_height (tree, root, size) * (dg_change_tree_get (tree, root)->height + 1);
}

static void
lay_out_panel (DgScene *scene, DgLayer layer, DgRect panel, double row_height)
{
  const DgChangeTree *tree = scene->view->tree;
  const DgSize size = scene->viewport.size;
  const DgId root = scene->viewport.root;
  const double scale = panel.width / dg_change_tree_get (tree, root)->weights[layer];
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));

  g_array_append_vals (frames, &(Frame){ root, DG_NO_ID, 0, panel.x }, 1);
  for (guint next = 0; next < frames->len; next++)
    {
      const Frame frame = g_array_index (frames, Frame, next);
      const DgRect rect = { frame.x, panel.y + frame.level * row_height,
                            scale * dg_change_tree_get (tree, frame.node)->weights[layer],
                            row_height };
      if (rect.x >= size.width || rect.x + rect.width <= 0)
        continue;
      if (rect.y >= size.height)
        {
          scene->goes_deeper |= rect.width > NOTABLE_SHARE * size.width;
          continue;
        }
      /* The row just out of sight is there for the keyboard to move to. */
      const gboolean shows = rect.y + 2 * row_height > 0;
      const DgId shape =
          shows ? dg_scene_add_node (scene, frame.parent, frame.node, layer, rect) : DG_NO_ID;

      DgIdList rest = dg_change_tree_get_children (tree, frame.node, layer);
      DgRect below = { rect.x, rect.y + row_height, 0, row_height };
      for (; rest.n > 0; rest.ids++, rest.n--)
        {
          const double width = scale * dg_change_tree_get (tree, rest.ids[0])->weights[layer];
          if (width < MIN_FRAME_WIDTH)
            break;
          g_array_append_vals (frames, &(Frame){ rest.ids[0], shape, frame.level + 1, below.x }, 1);
          below.x += width;
        }
      for (guint32 i = 0; shows && i < rest.n; i++)
        below.width += scale * dg_change_tree_get (tree, rest.ids[i])->weights[layer];
      if (below.width >= MIN_FRAME_WIDTH && below.y < size.height)
        dg_scene_add_others (scene, shape, rest, layer, below);
    }
}

void
dg_flame_lay_out (DgScene *scene)
{
  const DgViewport *viewport = &scene->viewport;
  const double *weights = dg_change_tree_get (scene->view->tree, viewport->root)->weights;
  const double whole = weights[DG_LAYER_MAIN] + weights[DG_LAYER_ABSENT];
  if (whole <= 0)
    return;

  double absent = weights[DG_LAYER_ABSENT] / whole;
  scene->magnifies_absent = absent >= MIN_ABSENT_SHARE && absent < MIN_ABSENT_PANEL;
  absent = absent < MIN_ABSENT_SHARE ? 0 : fmax (absent, MIN_ABSENT_PANEL);

  const DgRect all = dg_camera_map_rect (viewport->camera, dg_rect_from_size (viewport->size));
  const double gap = absent > 0 && absent < 1 ? fmin (PANEL_GAP, all.width / 2) : 0;
  const double absent_width = absent * (all.width - gap);
  const double row_height = get_row_height (scene->view->tree, viewport->root, viewport->size);
  if (absent < 1)
    lay_out_panel (scene, DG_LAYER_MAIN,
                   (DgRect){ all.x, all.y, all.width - gap - absent_width, 0 }, row_height);
  if (absent > 0)
    lay_out_panel (scene, DG_LAYER_ABSENT,
                   (DgRect){ all.x + all.width - absent_width, all.y, absent_width, 0 },
                   row_height);
}
