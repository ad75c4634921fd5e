#include <glib/gstdio.h>

#include "model/errors.h"
#include "render/views/graph-labels.h"
#include "scenes.h"

static void
assert_edge_joins_its_nodes (const DgGraph *graph, const DgGraphEdge *edge)
{
  const DgPoint *points = dg_graph_get_points (graph, edge);
  g_assert_true (dg_rect_contains (dg_rect_inset (dg_graph_get_node (graph, edge->from)->rect, -3),
                                   points[0]));
  g_assert_true (dg_rect_contains (
      dg_rect_inset (dg_graph_get_node (graph, edge->to)->rect, -DG_ARROW_LENGTH - 3),
      points[edge->n_points - 1]));
  g_assert_cmpuint (dg_graph_find_edge (graph, points[0], 1), !=, DG_NO_ID);
}

static void
assert_neighbours_are_counted (const DgGraph *graph, const DgComparison *comparison, DgId id)
{
  const DgGraphNode *node = dg_graph_get_node (graph, id);
  guint32 n_callees = node->hidden_callees;
  guint32 n_callers = node->hidden_callers;
  for (DgId i = 0; i < graph->edges->len; i++)
    {
      const DgGraphEdge *edge = dg_graph_get_edge (graph, i);
      const gboolean is_loop =
          comparison->calls[edge->call].caller == comparison->calls[edge->call].callee;
      n_callees += edge->from == id && !is_loop;
      n_callers += edge->to == id && !is_loop;
    }
  for (DgId i = 0; i < comparison->n_calls; i++)
    {
      const DgCall *call = &comparison->calls[i];
      n_callees -= call->caller == node->row && call->callee != node->row;
      n_callers -= call->callee == node->row && call->caller != node->row;
    }
  g_assert_cmpuint (n_callees, ==, 0);
  g_assert_cmpuint (n_callers, ==, 0);
}

static void
test_random_graphs (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);
  for (guint32 round = 0; round < 24; round++)
    {
      g_autoptr (DgDiff) diff = random_diff (rand, 6 + 2 * round);
      DgViewOptions options = dg_view_options_default (DG_VIEW_GRAPH);
      if (round % 2 == 1)
        options.focus = (DgId) g_rand_int_range (rand, 0, (gint32) diff->comparison->n_rows);
      options.cut_off = round % 3 == 0 ? 0.02 : DG_CUT_OFF_TO_FIT;
      g_autoptr (DgScene) scene = open_scene (diff, options, random_size (rand));
      const DgGraph *graph = scene->view->graph;

      g_assert_cmpfloat (scene->viewport.camera.zoom.x, >=, DG_LEGIBLE_ZOOM);
      const DgId centre = dg_scene_step (scene, DG_NO_ID, (DgPoint){ 1, 0 });
      g_assert_true (
          dg_rect_contains (dg_rect_from_size (scene->viewport.size),
                            dg_rect_get_centre (dg_scene_get_shape (scene, centre)->rect)));
      g_assert_true (options.focus == DG_NO_ID ||
                     dg_scene_get_shape (scene, centre)->row == options.focus);

      for (DgId id = 0; id < graph->edges->len; id++)
        assert_edge_joins_its_nodes (graph, dg_graph_get_edge (graph, id));
      for (DgId id = 0; id < graph->nodes->len; id++)
        {
          const DgGraphNode *node = dg_graph_get_node (graph, id);
          const DgPoint point =
              dg_camera_map_point (scene->viewport.camera, dg_rect_get_centre (node->rect));
          g_assert_cmpuint (dg_scene_get_shape (scene, dg_scene_hit (scene, point))->row, ==,
                            node->row);
          assert_neighbours_are_counted (graph, diff->comparison, id);
          for (DgId other = 0; other < id; other++)
            assert_apart (node->rect, dg_graph_get_node (graph, other)->rect);
          for (DgId edge = 0; edge < graph->edges->len; edge++)
            assert_apart (node->rect, dg_rect_inset (dg_graph_get_edge (graph, edge)->label, 4));
        }
    }
}

static DgDiff *
diff_recursion (void)
{
  const char *format =
      "events: Ir\nfn=main\n1 1\ncfn=walk\ncalls=1 1\n1 %d\n"
      "fn=walk\n1 100\ncfn=walk\ncalls=5 1\n1 50\ncfn=leaf\ncalls=%d 1\n1 %d\nfn=leaf\n1 %d\n";
  g_autofree char *before = g_strdup_printf (format, 1100, 1000, 1000, 1000);
  g_autofree char *after = g_strdup_printf (format, 1900, 1800, 1800, 1800);
  return dg_test_diff_texts (before, after, NULL);
}

static void
test_labels_and_recursion (void)
{
  g_autoptr (DgDiff) diff = diff_recursion ();
  DgViewOptions options = dg_view_options_default (DG_VIEW_GRAPH);
  options.focus = dg_test_find_row (diff, "walk");
  g_autoptr (DgScene) scene = open_scene (diff, options, (DgSize){ 900, 400 });
  const DgGraph *graph = scene->view->graph;
  guint n_loops = 0;
  guint n_grown = 0;
  for (DgId id = 0; id < graph->edges->len; id++)
    {
      const DgGraphEdge *edge = dg_graph_get_edge (graph, id);
      const DgEdgeLabel label = dg_edge_get_label (diff->deltas, edge, FALSE);
      n_loops += edge->from == edge->to && g_str_equal (label.count, "5 calls");
      n_grown += g_str_equal (label.cost.text, "+800") &&
                 g_regex_match_simple ("^1,?000.→.1,?800$", label.count, 0, 0);
    }
  g_assert_cmpuint (graph->edges->len, ==, 3);
  g_assert_cmpuint (n_loops, ==, 1);
  g_assert_cmpuint (n_grown, ==, 1);

  DgRect map;
  DgCamera camera;
  DgViewport viewport = scene->viewport;
  g_assert_false (dg_view_get_minimap (scene->view, viewport, &map, &camera));
  viewport.camera = dg_view_zoom_camera (scene->view, viewport, 4, (DgPoint){ 0, 0 });
  g_assert_true (dg_view_get_minimap (scene->view, viewport, &map, &camera));
  assert_inside (map, dg_rect_from_size (viewport.size));
}

/* Builds a graph with a PATH whose only program is a dot that runs @script, or none for NULL. */
static GError *
fail_with_dot (const char *script, GCancellable *cancellable)
{
  g_autoptr (DgDiff) diff = diff_recursion ();
  g_autofree char *program =
      dg_test_write_file (script != NULL ? "dot" : "empty", script != NULL ? script : "", -1);
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  const DgViewOptions options = dg_view_options_default (DG_VIEW_GRAPH);
  GError *error = NULL;

  g_assert_cmpint (g_chmod (program, 0700), ==, 0);
  g_setenv ("PATH", folder, TRUE);
  g_assert_null (dg_view_job_run (diff, &options, (DgSize){ 900, 400 }, NULL, cancellable, &error));
  g_setenv ("PATH", path, TRUE);
  return error;
}

static void
test_dot_fails (void)
{
  g_autoptr (GError) missing = fail_with_dot (NULL, NULL);
  g_assert_nonnull (strstr (missing->message, "graphviz"));

  static const char *const scripts[] = {
    "#!/bin/sh\nkill -KILL $$\n",
    "#!/bin/sh\necho 'graph 1 2 2'; echo 'node 0 1 1 1 1'\n",
    "#!/bin/sh\necho 'graph 1 2 2'; echo 'node 99 1 1 1 1'; echo stop\n",
    "#!/bin/sh\necho 'graph 1 2 2'; echo 'edge 0 1 4000000000 1 1 solid #000000'; echo stop\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (GError) error = fail_with_dot (scripts[i], NULL);
      g_assert_error (error, DG_ERROR, DG_ERROR_TOOL);
    }
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (G_USEC_PER_SEC / 10);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_dot_is_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GThread *thread = g_thread_new ("cancel", cancel_soon, cancellable);
  g_autoptr (GError) error = fail_with_dot ("#!/bin/sh\nexec /bin/sleep 3600\n", cancellable);
  g_thread_join (thread);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_trivia_are_only_counted (void)
{
  const char *format = "events: Ir\nfn=main\ncfn=big\ncalls=1 1\n1 %d\ncfn=tiny\ncalls=1 1\n1 %d\n"
                       "fn=big\n1 %d\nfn=tiny\n1 %d\n";
  g_autofree char *before = g_strdup_printf (format, 10000, 10, 10000, 10);
  g_autofree char *after = g_strdup_printf (format, 90000, 13, 90000, 13);
  g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
  DgViewOptions options = dg_view_options_default (DG_VIEW_GRAPH);
  options.focus = dg_test_find_row (diff, "main");
  g_autoptr (DgScene) fitted = open_scene (diff, options, (DgSize){ 900, 500 });
  g_assert_cmpuint (fitted->view->graph->nodes->len, ==, 2);
  g_assert_cmpuint (dg_graph_get_node (fitted->view->graph, 0)->hidden_callees, ==, 1);

  options.cut_off = 0;
  g_autoptr (DgScene) all = open_scene (diff, options, (DgSize){ 900, 500 });
  g_assert_cmpuint (all->view->graph->nodes->len, ==, 3);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/call-graph/random", test_random_graphs);
  g_test_add_func ("/call-graph/labels-and-recursion", test_labels_and_recursion);
  g_test_add_func ("/call-graph/trivia", test_trivia_are_only_counted);
  g_test_add_func ("/call-graph/dot-fails", test_dot_fails);
  g_test_add_func ("/call-graph/dot-is-cancelled", test_dot_is_cancelled);
  return g_test_run ();
}
