#include "report/history/trend.h"

#include <glib/gi18n.h>

#include "analysis/history/history-order.h"
#include "model/plain-text.h"

#define MAX_NAME_CHARS 200

static gboolean
is_present (const DgTrend *trend, guint32 point)
{
  return dg_history_is_present (trend->history, trend->function, point);
}

DgText
dg_trend_format_cost (const DgTrend *trend, guint32 point)
{
  if (!is_present (trend, point))
    return dg_text_printf ("–");
  const gboolean is_bound =
      trend->function != DG_TOTAL && trend->metric == DG_INCLUSIVE &&
      dg_history_get_appearance (trend->history, trend->function, point)->approximate;
  return dg_text_printf (
      "%s%s", is_bound ? "≤" : "",
      dg_text_cost (dg_trend_get_cost (trend, point), trend->history->event, trend->style).text);
}

DgText
dg_trend_format_delta (const DgTrend *trend, guint32 from, guint32 to)
{
  const DgCost delta =
      dg_cost_delta (dg_trend_get_cost (trend, from), dg_trend_get_cost (trend, to));
  return dg_text_delta (delta, trend->history->event, trend->style);
}

DgText
dg_trend_format_change (const DgTrend *trend, guint32 from, guint32 to)
{
  if (is_present (trend, from) && !is_present (trend, to))
    /* Translators: stands in place of a percentage, for a function that no longer runs. */
    return dg_text_printf ("%s", _ ("gone"));
  return dg_text_change (dg_trend_get_cost (trend, from), dg_trend_get_cost (trend, to));
}

char *
dg_trend_dup_name (const DgTrend *trend)
{
  if (trend->function == DG_TOTAL)
    return g_strdup (_ ("Total"));
  return dg_plain_text (dg_history_get_row (trend->history, trend->function)->name, MAX_NAME_CHARS);
}

char *
dg_trend_describe_measure (const DgTrend *trend)
{
  g_autofree char *event = dg_plain_text (trend->history->event->label, MAX_NAME_CHARS);
  if (trend->function == DG_TOTAL)
    return g_steal_pointer (&event);
  /* Translators: %s is an event, such as "Instructions". */
  return g_strdup_printf (trend->metric == DG_SELF ? _ ("%s, self cost") : _ ("%s, inclusive cost"),
                          event);
}

char *
dg_trend_describe_change (const DgTrend *trend, guint32 from, guint32 to)
{
  if (dg_trend_get_cost (trend, from) == dg_trend_get_cost (trend, to))
    return g_strdup (_ ("No change"));
  return g_strdup_printf (
      dg_trend_is_noise (trend, from, to) ? _ ("%s (%s), within noise") : "%s (%s)",
      dg_trend_format_delta (trend, from, to).text, dg_trend_format_change (trend, from, to).text);
}

char *
dg_trend_describe_mover (const DgTrend *trend, guint32 from, guint32 to)
{
  if (trend->function != DG_TOTAL || dg_trend_is_noise (trend, from, to))
    return NULL;
  DgTrend mover = *trend;
  mover.function = dg_history_find_main_mover (trend->history, from, to);
  mover.metric = DG_SELF;
  if (mover.function == DG_NO_ID)
    return NULL;
  g_autofree char *name = dg_trend_dup_name (&mover);
  /* Translators: a function, and the change of its self cost. */
  return g_strdup_printf (_ ("%s moved most (%s self)"), name,
                          dg_trend_format_delta (&mover, from, to).text);
}

char *
dg_trend_describe_largest_step (const DgTrend *trend)
{
  const guint32 point = dg_trend_get_largest_step (trend).point;
  if (trend->history->n_points < 2)
    return g_strdup (_ ("One profile so far"));
  for (guint32 i = 1; point == 0 && i < trend->history->n_points; i++)
    if (dg_trend_is_noise (trend, i - 1, i))
      return g_strdup (_ ("No step is larger than noise"));
  if (point == 0)
    return g_strdup (_ ("The same in every profile"));
  g_autofree char *change = dg_trend_describe_change (trend, point - 1, point);
  /* Translators: a change such as "+5 M (+4%)", then the names of two profiles. */
  return g_strdup_printf (_ ("Largest step: %s from %s to %s"), change, trend->labels[point - 1],
                          trend->labels[point]);
}
