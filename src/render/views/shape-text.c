#include "render/views/shape-text.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "report/delta-text.h"
#include "report/findings/findings-text.h"
#include "report/prose.h"
#include "report/table/table-text.h"

#define MAX_NAME_CHARS 160
#define MAX_FULL_NAME_CHARS 400

DgText
dg_format_change (const DgDeltas *deltas, DgChange change, DgTextStyle style)
{
  if (deltas->comparison->single)
    return dg_text_cost (change.costs[DG_AFTER], dg_deltas_get_event (deltas), style);
  return dg_text_cost_delta (deltas, dg_change_get_delta (change), style);
}

DgText
dg_change_get_figure (const DgView *view, DgChange change)
{
  return dg_format_change (view->diff->deltas, change, view->options.style);
}

DgText
dg_view_format_cost (const DgView *view, DgCost cost)
{
  return dg_text_side_cost (view->diff->deltas, cost, view->options.style);
}

static char *
dup_row_name (const DgView *view, DgId row)
{
  return dg_plain_text (view->diff->comparison->rows[row].name, MAX_NAME_CHARS);
}

char *
dg_tree_node_dup_name (const DgView *view, DgId node)
{
  const DgTreeNode *source = dg_change_tree_get (view->tree, node);
  if (source->kind == DG_NODE_ROOT)
    return g_strdup (view->options.kind == DG_VIEW_FLAME && view->options.focus != DG_NO_ID &&
                             !view->options.is_inverted
                         ? _ ("All callers")
                         : _ ("All"));
  if (source->kind == DG_NODE_START_UP)
    return g_strdup (_ ("Start-up and exit"));
  if (source->kind == DG_NODE_OBJECT && source->name[0] == '\0')
    return g_strdup (_ ("Unknown object"));

  const gboolean is_path = source->kind == DG_NODE_OBJECT || source->kind == DG_NODE_FILE;
  const char *name = is_path ? dg_recorded_path_get_name (source->name) : "";
  return dg_plain_text (name[0] != '\0' ? name : source->name, MAX_NAME_CHARS);
}

static gboolean
heads_absent_stacks (const DgScene *scene, const DgShape *shape)
{
  return shape->layer == DG_LAYER_ABSENT && shape->item == scene->viewport.root;
}

char *
dg_shape_dup_name (const DgScene *scene, const DgShape *shape)
{
  const DgView *view = scene->view;
  if (shape->kind == DG_SHAPE_OTHERS)
    return g_strdup_printf (ngettext ("%s other", "%s others", shape->n_others),
                            dg_text_count (shape->n_others).text);
  if (shape->kind == DG_SHAPE_CALL)
    {
      const DgCall *call =
          &view->diff->comparison->calls[dg_graph_get_edge (view->graph, shape->item)->call];
      g_autofree char *caller = dup_row_name (view, call->caller);
      g_autofree char *callee = dup_row_name (view, call->callee);
      return g_strdup_printf ("%s → %s", caller, callee);
    }
  if (heads_absent_stacks (scene, shape))
    return g_strdup (view->options.side == DG_AFTER ? C_ ("stacks", "Vanished")
                                                    : C_ ("stacks", "New"));
  return view->tree != NULL ? dg_tree_node_dup_name (view, shape->item)
                            : dup_row_name (view, shape->row);
}

/* NULL for a function that is on both sides. */
static const char *
get_presence_word (const DgDeltas *deltas, DgId row)
{
  switch (row == DG_NO_ID ? DG_STATUS_CHANGED : dg_deltas_get_status (deltas, row))
    {
    case DG_STATUS_ADDED:
      return C_ ("function", "added");
    case DG_STATUS_REMOVED:
      return C_ ("function", "removed");
    case DG_STATUS_INLINED:
      return deltas->comparison->rows[row].present[DG_AFTER] ? C_ ("function", "was inlined")
                                                             : C_ ("function", "inlined");
    default:
      return NULL;
    }
}

DgText
dg_shape_get_ratio (const DgScene *scene, const DgShape *shape)
{
  const DgDeltas *deltas = scene->view->diff->deltas;
  const char *word = !dg_change_is_noise (shape->change) ? get_presence_word (deltas, shape->row)
                     : deltas->noise != NULL             ? _ ("noise")
                                                         : _ ("uncertain");
  if (word == NULL && !deltas->comparison->single && dg_change_get_delta (shape->change) == 0)
    word = C_ ("function", "unchanged");
  const DgCost *costs = shape->change.costs;
  if (word != NULL)
    return dg_text_printf ("%s", word);
  return deltas->comparison->single ? dg_text_share_of_before (deltas, costs[DG_AFTER])
                                    : dg_text_change (costs[DG_BEFORE], costs[DG_AFTER]);
}

static void
add_line (GString *text, const char *line)
{
  if (line == NULL || line[0] == '\0')
    return;
  g_autofree char *plain = dg_plain_text (line, MAX_FULL_NAME_CHARS);
  dg_prose_add_line (text, "%s", plain);
}

static void
add_costs (GString *text, const DgDeltas *deltas, const char *label, DgChange change)
{
  g_autofree char *costs = dg_describe_both_sides (deltas, change.costs, TRUE);
  dg_prose_add_line (text, "%s %s", label, costs);
  if (dg_change_is_noise (change))
    g_string_append_printf (text, ", %s",
                            deltas->noise != NULL ? _ ("within the noise") : _ ("uncertain"));
}

static void
add_counts (GString *text, const DgDeltas *deltas, gint64 before, gint64 after)
{
  g_autofree char *counts =
      dg_describe_both_sides (deltas, (const DgCost[]){ before, after }, FALSE);
  dg_prose_add_line (text, "%s %s", _ ("Calls:"), counts);
}

static void
add_row (GString *text, const DgDeltas *deltas, DgId id)
{
  const DgComparison *comparison = deltas->comparison;
  const gboolean is_bound = dg_deltas_is_approximate (deltas, id);

  if (dg_comparison_has_calls (comparison))
    add_costs (text, deltas, is_bound ? _ ("Inclusive, at most:") : _ ("Inclusive:"),
               dg_change_of_row (deltas, id, DG_INCLUSIVE));
  add_costs (text, deltas, _ ("Self:"), dg_change_of_row (deltas, id, DG_SELF));
  if (dg_comparison_has_row_counts (comparison, id))
    add_counts (text, deltas, comparison->sides[DG_BEFORE].call_counts[id],
                comparison->sides[DG_AFTER].call_counts[id]);

  g_autofree char *names = dg_row_describe (comparison, id, DG_AFTER, TRUE);
  if (names[0] != '\0')
    dg_prose_add_line (text, "%s", names);
}

static void
add_sentence (GString *text, const char *format, guint32 count)
{
  g_autofree char *line = g_strdup_printf (format, dg_text_count (count).text);
  add_line (text, count > 0 ? line : NULL);
}

static void
add_graph_details (GString *text, const DgView *view, const DgShape *shape)
{
  const DgDeltas *deltas = view->diff->deltas;
  if (shape->kind == DG_SHAPE_BOX)
    {
      const DgGraphNode *node = dg_graph_get_node (view->graph, shape->item);
      add_row (text, deltas, node->row);
      add_sentence (
          text,
          ngettext ("%s caller is not shown", "%s callers are not shown", node->hidden_callers),
          node->hidden_callers);
      add_sentence (
          text,
          ngettext ("%s callee is not shown", "%s callees are not shown", node->hidden_callees),
          node->hidden_callees);
      return;
    }

  const DgGraphEdge *edge = dg_graph_get_edge (view->graph, shape->item);
  const DgCall *call = &deltas->comparison->calls[edge->call];
  add_costs (text, deltas, _ ("Cost:"), shape->change);
  if (dg_comparison_has_counts_of_call (deltas->comparison, edge->call))
    add_counts (text, deltas, call->count[DG_BEFORE], call->count[DG_AFTER]);
  if (call->present[DG_BEFORE] != call->present[DG_AFTER])
    add_line (text,
              call->present[DG_AFTER] ? _ ("This call is new") : _ ("This call has vanished"));
  add_sentence (text,
                ngettext ("The last call of a path through %s function that is not shown",
                          "The last call of a path through %s functions that are not shown",
                          edge->n_skipped),
                edge->n_skipped);
}

char *
dg_shape_dup_details (const DgScene *scene, const DgShape *shape)
{
  const DgView *view = scene->view;
  const DgDeltas *deltas = view->diff->deltas;
  GString *text = g_string_new (NULL);

  if (view->graph != NULL)
    add_graph_details (text, view, shape);
  else if (heads_absent_stacks (scene, shape))
    {
      const DgCost cost = dg_cost_scale (1, shape->weight);
      add_costs (text, deltas, _ ("Cost:"),
                 view->options.side == DG_AFTER ? dg_change_new (cost, 0, FALSE)
                                                : dg_change_new (0, cost, FALSE));
      add_line (text, view->options.side == DG_AFTER ? _ ("The stacks that ran in Before only")
                                                     : _ ("The stacks that ran in After only"));
      add_line (text, scene->magnifies_absent ? _ ("They are drawn larger than the rest") : NULL);
    }
  else if (view->options.kind == DG_VIEW_FLAME)
    add_costs (text, deltas,
               !dg_change_tree_get (view->tree, shape->item)->is_estimate
                   ? _ ("In this stack:")
                   : _ ("In this stack, estimated:"),
               shape->change);
  else if (shape->row == DG_NO_ID)
    {
      add_costs (text, deltas, _ ("Self:"), shape->change);
      add_line (text, shape->kind == DG_SHAPE_GROUP
                          ? dg_change_tree_get (view->tree, shape->item)->name
                          : NULL);
    }

  if (view->tree != NULL && shape->row != DG_NO_ID && !heads_absent_stacks (scene, shape))
    add_row (text, deltas, shape->row);
  const guint32 finding = dg_findings_find_row (view->diff->findings, shape->row);
  if (finding != DG_NO_ID)
    {
      g_autoptr (DgFindingsText) findings = dg_findings_text_new (view->diff, view->options.style);
      add_line (text, findings->items[finding].detail);
    }
  return g_string_free (text, FALSE);
}

DgFont
dg_row_get_font (const DgDeltas *deltas, DgId row, DgFont font)
{
  if (row != DG_NO_ID && dg_comparison_is_inlined (deltas->comparison, row))
    font.style |= DG_FONT_ITALIC;
  return font;
}
