#include "render/views/graph-labels.h"

#include <glib/gi18n.h>

#include "analysis/change.h"
#include "render/views/marks.h"
#include "render/views/shape-text.h"

#define NODE_HEIGHT 42.0
#define MAX_NAME_WIDTH 190.0
/* An edge is drawn wider than dot knows. */
#define LABEL_CLEARANCE 8.0

char *
dg_node_dup_figures (const DgDeltas *deltas, DgId row, DgTextStyle style)
{
  const DgText inclusive =
      dg_format_change (deltas, dg_change_of_row (deltas, row, DG_INCLUSIVE), style);
  const DgText self = dg_format_change (deltas, dg_change_of_row (deltas, row, DG_SELF), style);
  /* Translators: a function's inclusive and self cost, in a narrow box. */
  return g_strdup_printf (_ ("%s  ·  self %s"), inclusive.text, self.text);
}

static void
write_counts (DgEdgeLabel *label, const DgCall *call, DgTextStyle style)
{
  DgText counts[DG_N_SIDES];
  const gboolean is_long = MAX (call->count[DG_BEFORE], call->count[DG_AFTER]) >= 100000;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    counts[side] = dg_text_cost (call->count[side], NULL, is_long ? style : DG_TEXT_EXACT);

  g_autofree char *count = g_strconcat (call->count[DG_BEFORE] == call->count[DG_AFTER] ? "" : "≈ ",
                                        counts[DG_AFTER].text, NULL);
  if (g_str_equal (counts[DG_BEFORE].text, counts[DG_AFTER].text))
    g_snprintf (label->count, sizeof label->count,
                ngettext ("%s call", "%s calls", (gulong) call->count[DG_AFTER]), count);
  else
    g_snprintf (label->count, sizeof label->count, "%s\u2002→\u2002%s", counts[DG_BEFORE].text,
                counts[DG_AFTER].text);
}

DgEdgeLabel
dg_edge_get_label (const DgDeltas *deltas, const DgGraphEdge *edge, DgTextStyle style)
{
  const DgChange change = dg_change_of_call (deltas, edge->call);
  /* The calls along a skipped path have different costs, so it shows none. */
  DgEdgeLabel label = { .cost = edge->n_skipped > 0 ? (DgText){ "" }
                                                    : dg_format_change (deltas, change, style) };
  if (edge->n_skipped > 0)
    /* Translators: on an arrow that skips this many functions. Keep it short. */
    g_snprintf (label.count, sizeof label.count,
                ngettext ("via %u other", "via %u others", edge->n_skipped), edge->n_skipped);
  else if (dg_comparison_has_counts_of_call (deltas->comparison, edge->call))
    write_counts (&label, &deltas->comparison->calls[edge->call], style);
  return label;
}

double
dg_node_get_hidden_width (const DgGraphNode *node)
{
  const guint32 most = MAX (node->hidden_callers, node->hidden_callees);
  return most == 0 ? 0 : 15 + 6.2 * floor (log10 (most) + 1);
}

static void
measure_node (DgGraphNode *node, DgTypesetter *typesetter, const DgDeltas *deltas,
              DgTextStyle style)
{
  const DgRow *row = &deltas->comparison->rows[node->row];
  g_autofree char *figures = dg_node_dup_figures (deltas, node->row, style);
  const double badge =
      dg_presence_of (row->present) == DG_PRESENCE_BOTH ? 0 : 2 * DG_BADGE_RADIUS + 4;
  const double number = node->finding != DG_NO_ID ? DG_NUMBER_WIDTH : 0;
  const DgFont font = dg_row_get_font (deltas, node->row, DG_NODE_NAME_FONT);
  const char *short_name = dg_typesetter_shorten_name (typesetter, font, MAX_NAME_WIDTH, row->name);
  const double name = fmin (dg_typesetter_measure (typesetter, font, short_name), MAX_NAME_WIDTH);
  const double text = fmax (number + badge + name,
                            dg_typesetter_measure (typesetter, DG_NODE_FIGURES_FONT, figures));
  node->rect.width = ceil (text + 1 + 2 * DG_NODE_PADDING + dg_node_get_hidden_width (node));
  node->rect.height = NODE_HEIGHT;
}

static void
measure_edge (DgGraphEdge *edge, DgTypesetter *typesetter, const DgDeltas *deltas,
              DgTextStyle style)
{
  const DgEdgeLabel label = dg_edge_get_label (deltas, edge, style);
  edge->label.width =
      ceil (fmax (dg_typesetter_measure (typesetter, DG_EDGE_COST_FONT, label.cost.text),
                  dg_typesetter_measure (typesetter, DG_EDGE_COUNT_FONT, label.count)) +
            2 * LABEL_CLEARANCE);
  edge->label.height =
      DG_EDGE_LINE_HEIGHT * ((label.cost.text[0] != '\0') + (label.count[0] != '\0')) +
      LABEL_CLEARANCE;
}

void
dg_graphs_measure (GPtrArray *graphs, const DgDeltas *deltas, DgTextStyle style,
                   const char *font_family)
{
  g_autoptr (DgTypesetter) typesetter = dg_typesetter_new (font_family);
  for (guint i = 0; i < graphs->len; i++)
    {
      const DgGraph *graph = graphs->pdata[i];
      for (DgId id = 0; id < graph->nodes->len; id++)
        measure_node (dg_graph_get_node (graph, id), typesetter, deltas, style);
      for (DgId id = 0; id < graph->edges->len; id++)
        measure_edge (dg_graph_get_edge (graph, id), typesetter, deltas, style);
    }
}
