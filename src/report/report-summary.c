#include "report/report-summary.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "report/notes.h"

static char *
name_event (const DgSharedEvent *event)
{
  if (g_str_equal (event->label, event->name))
    return g_strdup (event->name);
  return g_strdup_printf ("%s (%s)", event->label, event->name);
}

char *
dg_report_describe_event (const DgDeltas *deltas)
{
  g_autofree char *before = name_event (deltas->sides[DG_BEFORE].event);
  if (deltas->sides[DG_BEFORE].event == deltas->sides[DG_AFTER].event)
    return g_steal_pointer (&before);
  g_autofree char *after = name_event (deltas->sides[DG_AFTER].event);
  return g_strdup_printf (_ ("%s against %s"), before, after);
}

DgTextStyle
dg_report_get_total_style (const DgDeltas *deltas, const DgReportOptions *options)
{
  return dg_deltas_get_event (deltas)->unit == DG_UNIT_COUNT ? DG_TEXT_EXACT
                                                             : dg_report_get_style (options);
}

char *
dg_report_describe_side (const DgDeltas *deltas, const DgReportOptions *options, DgSide side)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  const DgTextStyle style = dg_report_get_style (options);
  DgCost least, most;
  if (!dg_deltas_get_spread (deltas, DG_NO_ID, DG_SELF, side, &least, &most))
    return g_strdup (profile->title);
  return g_strdup_printf (_ ("%s, from %s to %s"), profile->title,
                          dg_text_cost (least, event, style).text,
                          dg_text_cost (most, event, style).text);
}

char *
dg_report_describe_total_change (const DgDeltas *deltas, const DgReportOptions *options)
{
  const DgText change =
      dg_text_change (deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total);
  if (deltas->noise == NULL)
    return g_strdup (change.text);
  const DgText margin = dg_text_cost (dg_deltas_get_total_margin (deltas),
                                      dg_deltas_get_event (deltas), dg_report_get_style (options));
  return g_strdup_printf (dg_deltas_total_is_noise (deltas) ? _ ("%s, within the noise of ±%s")
                                                            : _ ("%s, beyond the noise of ±%s"),
                          change.text, margin.text);
}

GStrv
dg_report_list_caveats (const DgDeltas *deltas)
{
  g_autoptr (GStrvBuilder) caveats = g_strv_builder_new ();
  g_autofree char *normalising = dg_deltas_describe_normalising (deltas);
  g_autofree char *noise = deltas->comparison->single ? NULL : dg_deltas_describe_noise (deltas);
  if (normalising != NULL)
    g_strv_builder_add (caveats, normalising);
  if (noise != NULL)
    g_strv_builder_add (caveats, noise);
  return g_strv_builder_end (caveats);
}
