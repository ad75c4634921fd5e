#include "layout/views/view.h"

#include "layout/views/flame-tree.h"
#include "layout/views/treemap-tree.h"

DgBlank
dg_view_check_calls (const DgDiff *diff)
{
  if (diff->comparison->n_calls == 0)
    return DG_BLANK_NO_CALLS;
  return dg_comparison_has_inclusive (diff->comparison) ? DG_BLANK_NOT : DG_BLANK_CALLS_ON_ONE_SIDE;
}

static DgBlank
check_tree (const DgChangeTree *tree, DgViewKind kind)
{
  const double *weights = dg_change_tree_get (tree, DG_ROOT_NODE)->weights;
  if (weights[DG_LAYER_MAIN] + weights[DG_LAYER_ABSENT] > 0)
    return DG_BLANK_NOT;
  return kind == DG_VIEW_TREEMAP && tree->nodes->len > 1 ? DG_BLANK_NO_CHANGE : DG_BLANK_NO_COST;
}

DgView *
dg_view_new (const DgDiff *diff, const DgViewOptions *options, DgGraph *graph)
{
  DgView *view = g_atomic_rc_box_new0 (DgView);
  view->diff = dg_diff_ref (diff);
  view->options = *options;
  view->graph = graph;

  if (options->kind != DG_VIEW_TREEMAP)
    view->blank = dg_view_check_calls (diff);
  if (options->kind != DG_VIEW_GRAPH && view->blank == DG_BLANK_NOT)
    {
      view->tree = options->kind == DG_VIEW_TREEMAP ? dg_treemap_tree_new (diff->deltas, options)
                                                    : dg_flame_tree_new (diff->deltas, options);
      view->blank = check_tree (view->tree, options->kind);
      if (view->blank != DG_BLANK_NOT)
        g_clear_pointer (&view->tree, dg_change_tree_free);
    }
  return view;
}

DgView *
dg_view_ref (const DgView *view)
{
  return g_atomic_rc_box_acquire ((DgView *) view);
}

static void
clear (gpointer data)
{
  DgView *view = data;
  g_clear_pointer (&view->tree, dg_change_tree_free);
  g_clear_pointer (&view->graph, dg_graph_free);
  dg_diff_unref (view->diff);
}

void
dg_view_unref (DgView *view)
{
  g_atomic_rc_box_release_full (view, clear);
}
