#include "jobs/pictures/picture-job.h"
#include "scenes.h"

#define N_ROUNDS 60

static void
assert_children_fill (const DgScene *scene, DgId parent, DgRect content, double weight)
{
  double area = 0;
  for (DgId i = 0; i < scene->shapes->len; i++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, i);
      if (shape->parent != parent)
        continue;
      assert_inside (shape->rect, content);
      g_assert_cmpfloat_with_epsilon (get_area (shape->rect) / get_area (content),
                                      shape->weight / weight, TOLERANCE);
      area += get_area (shape->rect);
    }
  g_assert_cmpfloat_with_epsilon (area / get_area (content), 1, TOLERANCE);
}

static double
sum_weights (const DgDeltas *deltas, DgTreemapArea area)
{
  double sum = 0;
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    {
      const DgCost before = dg_deltas_get_cost (deltas, row, DG_SELF, DG_BEFORE);
      const DgCost after = dg_deltas_get_cost (deltas, row, DG_SELF, DG_AFTER);
      sum += (double) (area == DG_AREA_COST ? MAX (before, after) : ABS (after - before));
    }
  return sum;
}

static void
test_tiles (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  guint n_others = 0;
  guint n_groups = 0;
  for (guint32 round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (DgDiff) diff = random_diff (rand, 3 + 5 * round);
      DgViewOptions options = dg_view_options_default (DG_VIEW_TREEMAP);
      options.area = round % 2;
      options.grouping = round / 2 % 2;
      const DgSize size = random_size (rand);
      g_autoptr (DgScene) scene = open_scene (diff, options, size);

      assert_leaves_are_apart_and_found (scene);
      assert_children_fill (scene, DG_NO_ID, dg_rect_from_size (size),
                            sum_weights (diff->deltas, options.area));
      DgCost delta = 0;
      for (DgId i = 0; i < scene->shapes->len; i++)
        {
          const DgShape *shape = dg_scene_get_shape (scene, i);
          n_others += shape->kind == DG_SHAPE_OTHERS;
          n_groups += shape->kind == DG_SHAPE_GROUP;
          if (shape->kind != DG_SHAPE_GROUP)
            delta += dg_change_get_delta (shape->change);
          else
            {
              assert_inside (shape->content, shape->rect);
              assert_children_fill (scene, i, shape->content, shape->weight);
            }
        }
      g_assert_cmpint (delta, ==, dg_deltas_get_total_delta (diff->deltas));
    }
  g_assert_cmpuint (n_others, >, 0);
  g_assert_cmpuint (n_groups, >, 0);
}

static void
test_zoom (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  for (int round = 0; round < 10; round++)
    {
      g_autoptr (DgDiff) diff = random_diff (rand, 300);
      g_autoptr (DgScene) home =
          open_scene (diff, dg_view_options_default (DG_VIEW_TREEMAP), random_size (rand));
      DgViewport viewport = home->viewport;
      const DgPoint anchor = { g_rand_double (rand) * viewport.size.width,
                               g_rand_double (rand) * viewport.size.height };
      viewport.camera = dg_view_zoom_camera (home->view, viewport, 1 << round, anchor);
      g_assert_cmpfloat_with_epsilon (dg_camera_map_point (viewport.camera, anchor).x, anchor.x,
                                      TOLERANCE);
      viewport.camera.offset.x += 1e9;
      viewport.camera = dg_view_confine_camera (home->view, viewport, 0);

      g_autoptr (DgScene) scene = dg_scene_new (home->view, viewport);
      assert_leaves_are_apart_and_found (scene);
      for (int i = 0; i < 50; i++)
        {
          const DgPoint point = { g_rand_double (rand) * viewport.size.width,
                                  g_rand_double (rand) * viewport.size.height };
          g_assert_cmpuint (dg_scene_hit (scene, point), !=, DG_NO_ID);
        }
    }
}

static const char before[] =
    "events: Ir\nob=/v1/app\nfl=/v1/a.c\nfn=up\n1 100\nfn=down\n1 300\nfn=same\n1 9\n"
    "fn=gone\n1 60\nfl=/v1/b.c\nfn=other\n1 10\n";
static const char after[] =
    "events: Ir\nob=/v2/app\nfl=/v2/a.c\nfn=up\n1 300\nfn=down\n1 100\nfn=same\n1 9\n"
    "fl=/v2/b.c\nfn=other\n1 150\n";

static void
test_changes_do_not_cancel (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
  g_autoptr (DgScene) scene =
      open_scene (diff, dg_view_options_default (DG_VIEW_TREEMAP), (DgSize){ 800, 500 });
  const DgShape *file = dg_scene_get_shape (scene, get_shape_of (scene, "up")->parent);
  g_assert_cmpfloat (file->weight, ==, 460);
  g_assert_cmpint (dg_change_get_delta (file->change), ==, -60);
  g_assert_cmpuint (get_shape_of (scene, "gone")->parent, ==, get_shape_of (scene, "up")->parent);
  g_assert_cmpuint (dg_scene_find_row (scene, dg_test_find_row (diff, "same")), ==, DG_NO_ID);
}

/* The pixels under a hit have the colour of the shape that was hit. */
static void
test_hits_match_pixels (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
  g_autoptr (DgScene) scene =
      open_scene (diff, dg_view_options_default (DG_VIEW_TREEMAP), (DgSize){ 800, 500 });
  for (gboolean dark = FALSE; dark <= TRUE; dark++)
    {
      g_autoptr (DgPaintedScene) painted =
          dg_frame_job_run (scene->view, scene->viewport, &(DgLook){ .dark = dark }, 2, NULL);
      const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (painted->pixels);
      g_assert_cmpint (cairo_image_surface_get_width (painted->pixels), ==, 1600);
      for (const char *const *name = (const char *const[]){ "up", "down", "gone", "other", NULL };
           *name != NULL; name++)
        {
          const DgShape *shape = get_shape_of (scene, *name);
          const DgPoint point = { shape->rect.x + shape->rect.width - 8,
                                  shape->rect.y + shape->rect.height - 8 };
          const guint32 pixel = pixels[(gsize) (2 * point.y) * 1600 + (gsize) (2 * point.x)];
          const int warmth = (int) (pixel >> 16 & 0xff) - (int) (pixel & 0xff);
          g_assert_true (dg_scene_get_shape (scene, dg_scene_hit (scene, point)) == shape);
          g_assert_cmpint (shape->change.signal > 0 ? warmth : -warmth, >, 80);
        }
    }
}

static void
test_arrows_reach_every_tile (void)
{
  static const DgPoint directions[] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
  g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
  g_autoptr (DgScene) scene =
      open_scene (diff, dg_view_options_default (DG_VIEW_TREEMAP), (DgSize){ 800, 500 });
  guint32 reached = 1U << dg_scene_step (scene, DG_NO_ID, directions[0]);
  for (guint pass = 0; pass < scene->shapes->len; pass++)
    for (DgId from = 0; from < scene->shapes->len; from++)
      for (gsize i = 0; (reached >> from & 1) != 0 && i < G_N_ELEMENTS (directions); i++)
        {
          const DgId to = dg_scene_step (scene, from, directions[i]);
          reached |= to != DG_NO_ID ? 1U << to : 0;
        }
  g_assert_cmpint (__builtin_popcount (reached), ==, 4);
}

static void
test_a_group_whose_changes_cancel_is_noise (void)
{
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("x::a 1001\nx::b 100\nc 103\n", "x::a 100\nx::b 1020\nc 901\n", NULL);
  g_autoptr (DgScene) scene =
      open_scene (diff, dg_view_options_default (DG_VIEW_TREEMAP), (DgSize){ 800, 600 });
  const DgChangeTree *tree = scene->view->tree;
  const DgTreeNode *tile = dg_change_tree_get (tree, get_shape_of (scene, "x::a")->item);
  g_assert_cmpint (tile->change.signal, ==, -901);
  g_assert_true (dg_change_is_noise (dg_change_tree_get (tree, tile->parent)->change));
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/treemap/tiles", test_tiles);
  g_test_add_func ("/treemap/zoom", test_zoom);
  g_test_add_func ("/treemap/changes-do-not-cancel", test_changes_do_not_cancel);
  g_test_add_func ("/treemap/hits-match-pixels", test_hits_match_pixels);
  g_test_add_func ("/treemap/arrows", test_arrows_reach_every_tile);
  g_test_add_func ("/treemap/group-noise", test_a_group_whose_changes_cancel_is_noise);
  return g_test_run ();
}
