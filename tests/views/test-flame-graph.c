#include "render/views/view-text.h"
#include "scenes.h"

static const DgSize tall = { 1000, 100000 };

static void
test_frames (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  for (guint32 round = 0; round < 40; round++)
    {
      g_autoptr (DgDiff) diff = random_diff (rand, 3 + 2 * round);
      DgViewOptions options = dg_view_options_default (DG_VIEW_FLAME);
      options.side = round % 2;
      g_autoptr (DgScene) scene = open_scene (diff, options, random_size (rand));
      assert_leaves_are_apart_and_found (scene);

      for (DgId i = 0; i < scene->shapes->len; i++)
        {
          const DgShape *shape = dg_scene_get_shape (scene, i);
          if (shape->parent == DG_NO_ID)
            continue;
          const DgShape *parent = dg_scene_get_shape (scene, shape->parent);
          DgRect below = parent->rect;
          below.y += below.height;
          assert_inside (shape->rect, below);
          g_assert_cmpfloat_with_epsilon (shape->rect.width / parent->rect.width,
                                          shape->weight / parent->weight, TOLERANCE);
        }
    }
}

/* Whatever the recursion, no cost is lost or counted twice. */
static void
test_estimate_adds_up (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);
  for (guint32 round = 0; round < 60; round++)
    {
      g_autoptr (DgDiff) diff = random_diff (rand, 3 + round);
      g_autoptr (DgScene) scene =
          open_scene (diff, dg_view_options_default (DG_VIEW_FLAME), (DgSize){ 100, 100 });
      const DgChangeTree *tree = scene->view->tree;
      DgChange sum = { 0 };
      for (DgId id = 1; id < tree->nodes->len; id++)
        if (dg_change_tree_get (tree, id)->parent == DG_ROOT_NODE)
          dg_change_add (&sum, dg_change_tree_get (tree, id)->change);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        g_assert_cmpint (ABS (sum.costs[side] - diff->deltas->sides[side].total), <=,
                         diff->comparison->n_rows);
    }
}

static void
test_estimate_divides_in_proportion (void)
{
  const char *text = "events: Ir\nfn=main\n1 1\ncfn=a\ncalls=1 1\n1 300\ncfn=b\ncalls=1 1\n1 100\n"
                     "fn=a\ncfn=shared\ncalls=3 1\n1 300\nfn=b\ncfn=shared\ncalls=1 1\n1 100\n"
                     "fn=shared\n1 200\ncfn=leaf\ncalls=4 1\n1 200\nfn=leaf\n1 200\n";
  g_autoptr (DgDiff) diff = dg_test_diff_texts (text, text, NULL);
  g_autoptr (DgScene) scene = open_scene (diff, dg_view_options_default (DG_VIEW_FLAME), tall);
  g_autofree char *caption = dg_view_dup_caption (scene->view);
  g_assert_cmpint (get_shape_of (scene, "leaf")->change.costs[DG_AFTER], ==, 150);
  g_assert_cmpint (get_shape_of (scene, "leaf")->change.signal, ==, 0);
  g_assert_nonnull (strstr (caption, "estimated"));
}

/* b starts to use shared, and leaf is called as before. In proportion, a's part of leaf shrinks. */
static void
test_estimate_colours_no_guess (void)
{
  const char *before =
      "events: Ir\nfn=main\ncfn=a\ncalls=1 1\n1 300\nfn=a\ncfn=shared\ncalls=3 1\n1 300\n"
      "fn=shared\n1 100\ncfn=leaf\ncalls=4 1\n1 200\nfn=leaf\n1 200\n";
  g_autofree char *after =
      g_strconcat (before, "fn=main\ncfn=b\ncalls=1 1\n1 100\nfn=b\ncfn=shared\ncalls=1 1\n1 100\n",
                   "fn=shared\n1 100\n", NULL);
  g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
  g_autoptr (DgScene) scene = open_scene (diff, dg_view_options_default (DG_VIEW_FLAME), tall);
  g_assert_cmpint (dg_change_get_delta (get_shape_of (scene, "leaf")->change), ==, -50);
  g_assert_cmpint (get_shape_of (scene, "leaf")->change.signal, ==, 0);
  g_assert_cmpint (get_shape_of (scene, "b")->change.signal, ==, 100);

  /* Nor does a trifle in the same direction vouch for it. */
  g_autofree char *dearer =
      g_strconcat (before,
                   "fn=main\ncfn=a\ncalls=0 1\n1 1\nfn=a\ncfn=shared\ncalls=0 1\n1 1\n"
                   "fn=shared\ncfn=leaf\ncalls=0 1\n1 1\nfn=leaf\n1 1\n",
                   NULL);
  g_autoptr (DgDiff) slight = dg_test_diff_texts (dearer, after, NULL);
  g_autoptr (DgScene) other = open_scene (slight, dg_view_options_default (DG_VIEW_FLAME), tall);
  g_assert_cmpint (get_shape_of (other, "a")->change.signal, ==, -1);
  g_assert_cmpint (dg_change_get_delta (get_shape_of (other, "leaf")->change), ==, -51);
  g_assert_cmpint (get_shape_of (other, "leaf")->change.signal, ==, 0);
}

static DgDiff *
diff_stacks (void)
{
  return dg_test_diff_texts (
      "start;main;a;shared;x 30000\nstart;main;b;shared;y 10000\nstart;main;old;y 5000\n"
      "start;main;calm 1000\n",
      "begin;run;main;a;shared;x 60000\nbegin;run;main;b;shared;y 10000\n"
      "begin;run;main;calm 1010\n",
      &(DgMatchOptions){ .mode = DG_MATCH_EXACT });
}

static void
test_stacks_are_exact (void)
{
  g_autoptr (DgDiff) diff = diff_stacks ();
  g_autoptr (DgScene) scene = open_scene (diff, dg_view_options_default (DG_VIEW_FLAME), tall);
  g_autofree char *caption = dg_view_dup_caption (scene->view);
  g_assert_null (strstr (caption, "estimated"));
  g_assert_cmpint (get_shape_of (scene, "x")->change.costs[DG_AFTER], ==, 60000);
  g_assert_cmpint (get_shape_of (scene, "x")->change.signal, ==, 30000);
  g_assert_cmpint (get_shape_of (scene, "main")->change.signal, ==, 25010);
  g_assert_true (dg_change_is_noise (get_shape_of (scene, "calm")->change));
}

static void
test_vanished_code_shows (void)
{
  g_autoptr (DgDiff) diff = diff_stacks ();
  DgViewOptions options = dg_view_options_default (DG_VIEW_FLAME);
  g_autoptr (DgScene) after = open_scene (diff, options, tall);
  g_assert_cmpint (get_shape_of (after, "old")->layer, ==, DG_LAYER_ABSENT);
  g_assert_cmpfloat (get_shape_of (after, "old")->rect.width, >, 50);

  options.side = DG_BEFORE;
  g_autoptr (DgScene) before = open_scene (diff, options, tall);
  g_assert_cmpint (get_shape_of (before, "old")->layer, ==, DG_LAYER_MAIN);
  g_assert_cmpfloat_with_epsilon (get_shape_of (before, "old")->rect.width, 1000 * 5.0 / 46,
                                  TOLERANCE);
}

static void
test_focus_merges_stacks (void)
{
  g_autoptr (DgDiff) diff = diff_stacks ();
  DgViewOptions options = dg_view_options_default (DG_VIEW_FLAME);
  options.focus = dg_test_find_row (diff, "shared");
  g_autoptr (DgScene) scene = open_scene (diff, options, tall);
  g_assert_cmpuint (scene->shapes->len, ==, 4);
  g_assert_cmpint (get_shape_of (scene, "shared")->change.costs[DG_BEFORE], ==, 40000);
  g_assert_cmpint (get_shape_of (scene, "y")->change.costs[DG_BEFORE], ==, 10000);
}

static void
test_inverted (void)
{
  g_autoptr (DgDiff) diff = diff_stacks ();
  DgViewOptions options = dg_view_options_default (DG_VIEW_FLAME);
  options.is_inverted = TRUE;
  g_autoptr (DgScene) scene = open_scene (diff, options, tall);
  const DgShape *y = get_shape_of (scene, "y");
  g_assert_cmpint (y->change.costs[DG_BEFORE], ==, 15000);
  g_assert_cmpuint (dg_scene_get_shape (scene, y->parent)->item, ==, DG_ROOT_NODE);
  g_assert_cmpfloat (get_shape_of (scene, "a")->rect.y, >, get_shape_of (scene, "shared")->rect.y);
  g_assert_cmpuint (dg_scene_find_row (scene, dg_test_find_row (diff, "run")), ==, DG_NO_ID);
}

static GBytes *
paint (const DgDiff *diff, DgViewKind kind)
{
  g_autoptr (DgScene) scene =
      open_scene (diff, dg_view_options_default (kind), (DgSize){ 600, 300 });
  g_autoptr (DgPaintedScene) painted =
      dg_frame_job_run (scene->view, scene->viewport, &(DgLook){ 0 }, 1, NULL);
  return g_bytes_new (cairo_image_surface_get_data (painted->pixels),
                      (gsize) cairo_image_surface_get_stride (painted->pixels) * 300);
}

static void
test_findings_are_marked (void)
{
  for (DgViewKind kind = 0; kind < DG_N_VIEWS; kind++)
    {
      g_autoptr (DgDiff) diff = dg_test_diff_texts ("main;slow 10000\n", "main;slow 90000\n", NULL);
      g_autoptr (GBytes) marked = paint (diff, kind);
      g_autoptr (GBytes) again = paint (diff, kind);
      g_ptr_array_set_size (diff->findings->items, 0);
      g_autoptr (GBytes) plain = paint (diff, kind);
      g_assert_true (g_bytes_equal (marked, again));
      g_assert_false (g_bytes_equal (marked, plain));
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/flame/frames", test_frames);
  g_test_add_func ("/flame/estimate-adds-up", test_estimate_adds_up);
  g_test_add_func ("/flame/estimate-divides", test_estimate_divides_in_proportion);
  g_test_add_func ("/flame/stacks", test_stacks_are_exact);
  g_test_add_func ("/flame/vanished", test_vanished_code_shows);
  g_test_add_func ("/flame/inverted", test_inverted);
  g_test_add_func ("/flame/findings", test_findings_are_marked);
  g_test_add_func ("/flame/focus", test_focus_merges_stacks);
  g_test_add_func ("/flame/estimate-colours-no-guess", test_estimate_colours_no_guess);
  return g_test_run ();
}
