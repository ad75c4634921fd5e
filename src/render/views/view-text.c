#include "render/views/view-text.h"

#include <glib/gi18n.h>

#include "model/id-heap.h"
#include "model/plain-text.h"
#include "render/views/shape-text.h"

#define N_DESCRIBED 6

const char *
dg_view_kind_get_name (DgViewKind kind)
{
  static const char *const names[DG_N_VIEWS] = { N_ ("Treemap"), N_ ("Call graph"),
                                                 N_ ("Flame graph") };
  return _ (names[kind]);
}

const char *
dg_blank_get_heading (DgBlank blank)
{
  if (blank == DG_BLANK_NO_COST)
    return _ ("No Cost to Show");
  return blank == DG_BLANK_NO_CHANGE ? _ ("Nothing Changed") : _ ("No Calls Recorded");
}

const char *
dg_blank_get_explanation (DgBlank blank)
{
  switch (blank)
    {
    case DG_BLANK_NO_COST:
      return _ ("Nothing here has a cost in this event.");
    case DG_BLANK_NO_CHANGE:
      return _ ("Every function has the same self cost in both profiles.");
    case DG_BLANK_CALLS_ON_ONE_SIDE:
      return _ ("Only one of the profiles says who called whom. The treemap works without that.");
    default:
      return _ ("This view needs calls, as Callgrind or “perf record -g” write them. The treemap "
                "does not.");
    }
}

char *
dg_scene_dup_title (const DgScene *scene)
{
  const DgView *view = scene->view;
  const DgComparison *comparison = view->diff->comparison;
  const char *kind = view->options.kind == DG_VIEW_FLAME && view->options.is_inverted
                         ? _ ("Inverted flame graph")
                         : dg_view_kind_get_name (view->options.kind);
  g_autofree char *event = dg_plain_text (dg_deltas_get_event (view->diff->deltas)->label, 60);
  /* Translators: "Treemap of Instructions", "Call graph of the change in Instructions". */
  g_autofree char *title = g_strdup_printf (
      comparison->single ? _ ("%s of %s") : _ ("%s of the change in %s"), kind, event);

  g_autofree char *part = NULL;
  if (view->tree != NULL && scene->viewport.root != DG_ROOT_NODE)
    part = dg_tree_node_dup_name (view, scene->viewport.root);
  else if (view->options.focus != DG_NO_ID)
    part = dg_plain_text (comparison->rows[view->options.focus].name, 160);
  /* Translators: a picture's title, and the function or file that it is about. */
  return part == NULL ? g_steal_pointer (&title)
                      : g_strdup_printf (C_ ("picture title", "%s: %s"), title, part);
}

static const char *
get_caption (const DgView *view)
{
  const gboolean single = view->diff->comparison->single;
  switch (view->options.kind)
    {
    case DG_VIEW_TREEMAP:
      return single                                 ? _ ("Area: self cost")
             : view->options.area == DG_AREA_CHANGE ? _ ("Area: change in self cost")
                                                    : _ ("Area: the larger self cost");
    case DG_VIEW_GRAPH:
      return single ? _ ("Inclusive costs") : _ ("Changes in inclusive cost");
    default:
      return single && view->options.is_inverted ? _ ("Width: cost, by caller")
             : single                            ? _ ("Width: inclusive cost")
             : view->options.side == DG_AFTER    ? _ ("Width: cost in After")
                                                 : _ ("Width: cost in Before");
    }
}

char *
dg_view_dup_caption (const DgView *view)
{
  if (view->options.kind == DG_VIEW_FLAME && !dg_comparison_has_stacks (view->diff->comparison))
    /* Translators: %s is such as "Width: cost in After". */
    return g_strdup_printf (_ ("%s, estimated from calls"), get_caption (view));
  return g_strdup (get_caption (view));
}

char *
dg_scene_dup_description (const DgScene *scene)
{
  const DgView *view = scene->view;
  if (view->blank != DG_BLANK_NOT)
    return g_strdup_printf ("%s. %s", dg_blank_get_heading (view->blank),
                            dg_blank_get_explanation (view->blank));

  g_auto (DgIdHeap) heap = { 0 };
  for (DgId index = 0; index < scene->shapes->len; index++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, index);
      if (shape->row != DG_NO_ID && shape->layer == DG_LAYER_MAIN)
        dg_id_heap_push (&heap, index,
                         view->diff->comparison->single ? dg_change_get_extent (shape->change)
                                                        : fabs ((double) shape->change.signal));
    }

  g_autofree char *title = dg_scene_dup_title (scene);
  g_autofree char *caption = dg_view_dup_caption (view);
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s. %s.", title, caption);
  DgWeightedId top;
  for (int i = 0; i < N_DESCRIBED && dg_id_heap_pop (&heap, &top); i++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, top.id);
      g_autofree char *name = dg_shape_dup_name (scene, shape);
      g_string_append_printf (text, " %s %s.", name,
                              dg_change_get_figure (view, shape->change).text);
    }
  return g_string_free (text, FALSE);
}
