#include "report/totals-text.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "model/plain-text.h"

#define MOST_LABEL_CHARS 400

/* A count is exact, but a time or size keeps its unit unless exact numbers were asked for. */
static DgTextStyle
get_amount_style (const DgSharedEvent *event, DgTextStyle style)
{
  return event->unit == DG_UNIT_COUNT ? DG_TEXT_EXACT : style;
}

static char *
note_side (const DgDeltas *deltas, DgSide side, DgTextStyle style)
{
  const DgSharedEvent *event = deltas->sides[side].event;
  DgCost least, most;
  if (deltas->compares_shares)
    return dg_plain_text (event->label, MOST_LABEL_CHARS);
  if (dg_deltas_get_spread (deltas, DG_NO_ID, DG_SELF, side, &least, &most))
    /* Translators: the least and the largest total of repeated runs. */
    return g_strdup_printf (_ ("runs from %s to %s"), dg_text_cost (least, event, style).text,
                            dg_text_cost (most, event, style).text);
  if (deltas->sides[side].factor == 1)
    return NULL;
  return g_strdup_printf (_ ("normalised from %s"),
                          dg_text_cost (event->total[side], event, style).text);
}

DgTotalText
dg_total_text_of_side (const DgDeltas *deltas, DgSide side, DgTextStyle style)
{
  const DgSharedEvent *event = deltas->sides[side].event;
  const DgCost total = dg_deltas_get_shown_total (deltas, side);
  g_autofree char *label = dg_plain_text (event->label, MOST_LABEL_CHARS);
  char *note = note_side (deltas, side, style);
  return (DgTotalText){
    .label = deltas->comparison->single ? _ ("Total") : dg_side_get_title (side),
    .amount = dg_text_cost (total, event, get_amount_style (event, style)),
    .remark =
        g_strjoin (", ", dg_comparison_get_profile (deltas->comparison, side)->title, note, NULL),
    .compact = g_strdup (dg_text_cost (total, event, style).text),
    .note = note,
    .tooltip = g_strdup_printf (_ ("%s: %s"), label, dg_text_count (total).text),
  };
}

DgTotalText
dg_total_text_of_change (const DgDeltas *deltas, DgTextStyle style)
{
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  const DgCost delta = dg_deltas_get_total_delta (deltas);
  const gboolean is_noise = dg_deltas_total_is_noise (deltas);
  const DgText change =
      dg_text_change (deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total);
  const DgCost margin = dg_deltas_get_total_margin (deltas);
  const DgText margin_text = dg_text_cost (margin, event, style);
  DgTotalText text = { .label = _ ("Change"), .tone = DG_TONE_FAINT };
  if (deltas->compares_shares)
    {
      text.remark = g_strdup (_ ("Shares only"));
      text.compact = g_strdup (text.remark);
      return text;
    }

  text.amount = dg_text_delta (delta, event, get_amount_style (event, style));
  text.tone = dg_tone_for_delta (delta, is_noise);
  text.tooltip = g_strdup_printf (_ ("After minus Before: %s"),
                                  dg_text_delta (delta, NULL, DG_TEXT_EXACT).text);
  text.remark = deltas->noise == NULL
                    ? g_strdup (change.text)
                    : g_strdup_printf (is_noise ? _ ("%s, within the noise of ±%s")
                                                : _ ("%s, beyond the noise of ±%s"),
                                       change.text, margin_text.text);
  if (delta == 0)
    text.compact = g_strdup (deltas->measure.normalise == DG_NORMALISE_TOTALS ? _ ("Made equal")
                                                                              : _ ("Same total"));
  else
    text.compact = g_strconcat (dg_text_delta (delta, event, style).text, margin > 0 ? " ± " : "",
                                margin > 0 ? margin_text.text : "", "  ",
                                is_noise ? _ ("within the noise") : change.text, NULL);
  return text;
}

void
dg_total_text_clear (DgTotalText *text)
{
  g_free (text->remark);
  g_free (text->compact);
  g_free (text->note);
  g_free (text->tooltip);
}
