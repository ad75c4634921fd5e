#include "app/history/trend-cells.h"

#include <glib/gi18n.h>

#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "render/history/sparkline.h"
#include "report/prose.h"

#define CELL_KEY "dg-trend-cell"
#define MAX_TOOLTIP_CHARS 600

typedef struct
{
  guint column;
  DgTrend trend;
} Cell;

GtkWidget *
dg_number_label_new (int width_chars)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", width_chars, NULL);
  gtk_widget_add_css_class (label, "numeric");
  return label;
}

void
dg_label_tint (GtkWidget *label, const DgTrend *trend, DgPointRange span)
{
  const DgCost delta =
      dg_cost_delta (dg_trend_get_cost (trend, span.from), dg_trend_get_cost (trend, span.to));
  dg_style_set_direction (label, dg_trend_is_noise (trend, span.from, span.to) ? 0 : delta);
}

static char *
describe_point (const DgTrend *trend, guint32 point)
{
  const DgHistory *history = trend->history;
  const DgCost margin = dg_history_get_margin (history, trend->function, trend->metric, point);
  return g_strdup_printf ("%s: %s%s%s", trend->labels[point],
                          dg_trend_format_cost (trend, point).text, margin > 0 ? " ± " : "",
                          margin > 0 ? dg_text_cost (margin, history->event, trend->style).text
                                     : "");
}

char *
dg_trend_dup_tooltip (const DgTrend *trend, DgPointRange span)
{
  DgTrend exact = *trend;
  exact.style = DG_TEXT_EXACT;
  g_autofree char *to = describe_point (&exact, span.to);
  if (span.from == span.to)
    return g_steal_pointer (&to);
  g_autofree char *change = dg_trend_describe_change (&exact, span.from, span.to);
  g_autofree char *from = describe_point (&exact, span.from);
  return g_strjoin ("\n", from, to, change, NULL);
}

static DgPointRange
get_span (const DgTrend *trend, guint column)
{
  const guint32 last = trend->history->n_points - 1;
  switch (column)
    {
    case DG_HISTORY_BY_FIRST:
      return (DgPointRange){ 0, 0 };
    case DG_HISTORY_BY_LAST:
      return (DgPointRange){ last, last };
    case DG_HISTORY_BY_CHANGE:
      return (DgPointRange){ 0, last };
    default:
      return dg_point_range_of_step (dg_trend_get_largest_step (trend));
    }
}

static void
add_line (GString *text, const char *title, const char *value)
{
  if (dg_name_is_unknown (value) || value[0] == '\0')
    return;
  g_autofree char *plain = dg_plain_text (value, MAX_TOOLTIP_CHARS);
  dg_prose_add_line (text, "%s%s", title, plain);
}

static char *
describe_function (const DgTrend *trend)
{
  if (trend->function == DG_TOTAL)
    return g_strdup (_ ("The cost of the whole profile"));
  const DgRow *row = dg_history_get_row (trend->history, trend->function);
  g_auto (GStrv) former_names = dg_history_list_former_names (trend->history, trend->function);
  g_autofree char *former = g_strjoinv (", ", former_names);
  GString *text = g_string_new (NULL);
  add_line (text, "", row->full_name[DG_BEFORE]);
  add_line (text, _ ("Formerly: "), former);
  add_line (text, _ ("File: "), row->file);
  add_line (text, _ ("Object: "), row->object);
  return g_string_free (text, FALSE);
}

static gboolean
on_query_tooltip (GtkWidget *widget G_GNUC_UNUSED, int x G_GNUC_UNUSED, int y G_GNUC_UNUSED,
                  gboolean by_keyboard G_GNUC_UNUSED, GtkTooltip *tooltip, const Cell *cell)
{
  const DgTrend *trend = &cell->trend;
  g_autofree char *text = cell->column == DG_HISTORY_BY_NAME
                              ? describe_function (trend)
                              : dg_trend_dup_tooltip (trend, get_span (trend, cell->column));
  gtk_tooltip_set_text (tooltip, text);
  return text[0] != '\0';
}

static void
draw_sparkline (GtkDrawingArea *area G_GNUC_UNUSED, cairo_t *cr, int width, int height,
                gpointer trend)
{
  dg_sparkline_paint (trend, cr, dg_style_get_palette (), width, height);
}

static GtkWidget *
create_widget (Cell *cell)
{
  GtkWidget *widget = NULL;
  switch (cell->column)
    {
    case DG_COLUMN_SPARKLINE:
      widget = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 140, "content-height", 18,
                             "margin-top", 2, "margin-bottom", 2, "accessible-role",
                             GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (widget), draw_sparkline, &cell->trend,
                                      NULL);
      return widget;
    case DG_HISTORY_BY_NAME:
      return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                           "width-chars", 18, "max-width-chars", 18, NULL);
    case DG_HISTORY_BY_POINT:
      return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_START,
                           "width-chars", 10, "max-width-chars", 14, NULL);
    case DG_HISTORY_BY_STEP:
    case DG_HISTORY_BY_CHANGE:
      widget = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "spacing", 4, NULL);
      gtk_box_append (GTK_BOX (widget), dg_number_label_new (7));
      gtk_box_append (GTK_BOX (widget), dg_number_label_new (7));
      gtk_widget_add_css_class (gtk_widget_get_last_child (widget), "dim-label");
      return widget;
    default:
      return dg_number_label_new (7);
    }
}

GtkWidget *
dg_trend_cell_new (guint column)
{
  Cell *cell = g_new0 (Cell, 1);
  cell->column = column;
  GtkWidget *widget = create_widget (cell);
  g_object_set_data_full (G_OBJECT (widget), CELL_KEY, cell, g_free);
  gtk_widget_set_has_tooltip (widget, TRUE);
  g_signal_connect (widget, "query-tooltip", G_CALLBACK (on_query_tooltip), cell);
  return widget;
}

static void
show_name (GtkWidget *label, const DgTrend *trend)
{
  g_autofree char *name = dg_trend_dup_name (trend);
  gtk_label_set_text (GTK_LABEL (label), name);
  if (trend->function == DG_TOTAL)
    gtk_widget_add_css_class (label, "total");
  else
    gtk_widget_remove_css_class (label, "total");
}

static void
show_change (GtkWidget *box, const DgTrend *trend, DgPointRange span)
{
  GtkWidget *delta = gtk_widget_get_first_child (box);
  const gboolean moves = dg_trend_get_cost (trend, span.from) != dg_trend_get_cost (trend, span.to);
  gtk_label_set_text (GTK_LABEL (delta), dg_trend_format_delta (trend, span.from, span.to).text);
  dg_label_tint (delta, trend, span);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)),
                      moves ? dg_trend_format_change (trend, span.from, span.to).text : "");
}

void
dg_trend_cell_show (GtkWidget *widget, const DgTrend *trend)
{
  Cell *cell = g_object_get_data (G_OBJECT (widget), CELL_KEY);
  cell->trend = *trend;
  const DgPointRange span = get_span (trend, cell->column);
  switch (cell->column)
    {
    case DG_COLUMN_SPARKLINE:
      gtk_widget_queue_draw (widget);
      break;
    case DG_HISTORY_BY_NAME:
      show_name (widget, trend);
      break;
    case DG_HISTORY_BY_POINT:
      gtk_label_set_text (GTK_LABEL (widget), span.to > 0 ? trend->labels[span.to] : "");
      break;
    case DG_HISTORY_BY_STEP:
    case DG_HISTORY_BY_CHANGE:
      show_change (widget, trend, span);
      break;
    default:
      gtk_label_set_text (GTK_LABEL (widget), dg_trend_format_cost (trend, span.to).text);
    }
}
