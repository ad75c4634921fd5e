/* Every view has to give a sound picture of odd numbers and extreme shapes. */
#include "jobs/pictures/picture-job.h"
#include "render/views/shape-text.h"
#include "scenes.h"

#define MANY 100000

static void
check_scene (const DgScene *scene)
{
  g_assert_cmpuint (scene->shapes->len, <, 5000);
  g_assert_true (scene->shapes->len > 0 || scene->view->blank != DG_BLANK_NOT);
  for (DgId i = 0; i < scene->shapes->len; i++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, i);
      g_autofree char *details = dg_shape_dup_details (scene, shape);
      g_assert_true (isfinite (shape->rect.x + shape->rect.y + get_area (shape->rect)));
      g_assert_false (g_regex_match_simple ("\\b(nan|inf)\\b|\x1b", details, G_REGEX_CASELESS, 0));
    }
}

static void
check_views (const char *before, const char *after, const char *focus)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
  for (DgViewKind kind = 0; kind < DG_N_VIEWS; kind++)
    {
      DgPicture picture = { .diff = diff,
                            .options = dg_view_options_default (kind),
                            .image = { DG_FORMAT_PNG, 640, 400, 1 } };
      g_autoptr (DgScene) scene = open_scene (diff, picture.options, (DgSize){ 640, 400 });
      check_scene (scene);

      g_autoptr (GError) error = NULL;
      picture.options.focus = dg_test_find_row (diff, focus);
      cairo_surface_destroy (dg_picture_paint (&picture, NULL, &error));
      g_assert_no_error (error);
    }
}

static void
test_odd_numbers (void)
{
  static const char *const texts[] = {
    "events: Ir\nfn=f\n1 0\ncfn=g\ncalls=1 1\n1 0\nfn=g\n1 0\n",
    "events: Ir\nfn=f\n1 -5\ncfn=g\ncalls=1 1\n1 5\nfn=g\n1 5\n",
    "events: Ir\nfn=f\n1 1\ncfn=g\ncalls=1 1\n1 -70\nfn=g\n1 -70\n",
    "events: Ir\nfn=f\n1 1\ncfn=g\ncalls=1 1\n1 9000000000000000000\nfn=g\n1 9000000000000000000\n",
    ("events: Ir\nfn=f\n1 1\ncfn=<b>&\x1b[0m\ncalls=1 1\n1 900\n"
     "fn=<b>&\x1b[0m\n1 3\ncfn=f\ncalls=1 1\n1 900\n"),
  };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      check_views (texts[i], NULL, "f");
      check_views (texts[i], texts[(i + 1) % G_N_ELEMENTS (texts)], "f");
    }
}

typedef enum
{
  SHAPE_CHAIN,
  SHAPE_CYCLE,
  SHAPE_CALLERS,
  /* Each function calls the next two: there are exponentially many stacks. */
  SHAPE_LADDER,
} Shape;

static char *
write_shape (Shape shape, int cost)
{
  GString *text = g_string_new ("events: Ir\n");
  for (int i = 0; i < MANY; i++)
    {
      const int callee = shape == SHAPE_CALLERS ? MANY
                         : shape == SHAPE_CYCLE ? (i + 1) % MANY
                                                : i + 1;
      g_string_append_printf (text, "fn=f%d\n1 %d\ncfn=f%d\ncalls=1 1\n1 %d\n", i, cost, callee,
                              shape == SHAPE_CALLERS ? cost : (MANY - i) * cost);
      if (shape == SHAPE_LADDER && i + 2 <= MANY)
        g_string_append_printf (text, "cfn=f%d\ncalls=1 1\n1 %d\n", i + 2, (MANY - i) * cost);
    }
  g_string_append_printf (text, "fn=f%d\n1 %d\n", MANY,
                          shape == SHAPE_CALLERS ? MANY * cost : cost);
  return g_string_free (text, FALSE);
}

static void
test_shape (gconstpointer shape)
{
  g_autofree char *before = write_shape (GPOINTER_TO_INT (shape), 2);
  g_autofree char *after = write_shape (GPOINTER_TO_INT (shape), 3);
  check_views (before, after, "f" G_STRINGIFY (MANY));
}

static void
test_long_name (void)
{
  g_autofree char *name = g_strnfill (1 << 20, 'x');
  g_autofree char *text =
      g_strdup_printf ("events: Ir\nfn=f\n1 1\ncfn=(1) %s\ncalls=1 1\n1 9\nfn=(1)\n1 9\n", name);
  check_views (text, NULL, "f");
}

static void
test_blanks (void)
{
  const char *flat = "events: Ir\nfn=f\n1 5\n";
  g_autoptr (DgDiff) diff = dg_test_diff_texts (flat, flat, NULL);
  for (DgViewKind kind = 0; kind < DG_N_VIEWS; kind++)
    {
      g_autoptr (DgScene) scene =
          open_scene (diff, dg_view_options_default (kind), (DgSize){ 640, 400 });
      g_assert_cmpint (scene->view->blank, ==,
                       kind == DG_VIEW_TREEMAP ? DG_BLANK_NO_CHANGE : DG_BLANK_NO_CALLS);
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/odd-pictures/numbers", test_odd_numbers);
  g_test_add_data_func ("/odd-pictures/chain", GINT_TO_POINTER (SHAPE_CHAIN), test_shape);
  g_test_add_data_func ("/odd-pictures/cycle", GINT_TO_POINTER (SHAPE_CYCLE), test_shape);
  g_test_add_data_func ("/odd-pictures/callers", GINT_TO_POINTER (SHAPE_CALLERS), test_shape);
  g_test_add_data_func ("/odd-pictures/ladder", GINT_TO_POINTER (SHAPE_LADDER), test_shape);
  g_test_add_func ("/odd-pictures/long-name", test_long_name);
  g_test_add_func ("/odd-pictures/blanks", test_blanks);
  return g_test_run ();
}
