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
  dg_style_set_direction (label, dg_cost_delta (dg_trend_get_cost (trend, span.from),
                                                dg_trend_get_cost (trend, span.to)));
}

char *
dg_trend_dup_tooltip (const DgTrend *trend, DgPointRange span)
{
  DgTrend exact = *trend;
  exact.style = DG_TEXT_EXACT;
  g_autofree char *to = g_strdup_printf ("%s: %s", trend->labels[span.to],
                                         dg_trend_format_cost (&exact, span.to).text);
  if (span.from == span.to)
    return g_steal_pointer (&to);
  g_autofree char *change = dg_trend_describe_change (&exact, span.from, span.to);
  return g_strdup_printf ("%s: %s\n%s\n%s", trend->labels[span.from],
                          dg_trend_format_cost (&exact, span.from).text, to, change);
}
