#include "app/history/trend-label.h"

#include "app/widgets/style.h"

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
