#include "report/delta-text.h"

#include <glib/gi18n.h>
#include <math.h>

DgText
dg_text_side_cost (const DgDeltas *deltas, DgCost cost, DgTextStyle style)
{
  if (deltas->compares_shares)
    return dg_text_share_of_before (deltas, cost);
  return dg_text_cost (cost, dg_deltas_get_event (deltas), style);
}

DgText
dg_text_share_of_before (const DgDeltas *deltas, DgCost cost)
{
  return dg_text_share ((double) cost / (double) deltas->sides[DG_BEFORE].total);
}

DgText
dg_text_cost_delta (const DgDeltas *deltas, DgCost delta, DgTextStyle style)
{
  return dg_text_signed ((double) delta, dg_text_cost_distance (deltas, delta, style));
}

DgText
dg_text_cost_distance (const DgDeltas *deltas, DgCost delta, DgTextStyle style)
{
  const DgCost total = deltas->sides[DG_BEFORE].total;
  if (deltas->compares_shares && total != 0 && delta != 0)
    return dg_text_points ((double) delta / (double) total);
  return dg_text_cost (ABS (delta), dg_deltas_get_event (deltas), style);
}

DgText
dg_text_points (double share)
{
  /* Translators: percentage points. */
  return dg_text_printf (_ ("%.2f pt"), fabs (share) * 100);
}

char *
dg_describe_both_sides (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES], gboolean are_costs)
{
  const DgCost delta = dg_cost_delta (costs[DG_BEFORE], costs[DG_AFTER]);
  DgText sides[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    sides[side] = are_costs ? dg_text_side_cost (deltas, costs[side], DG_TEXT_EXACT)
                            : dg_text_count (costs[side]);
  if (delta == 0)
    return g_strdup (sides[DG_AFTER].text);
  return g_strdup_printf ("%s → %s (%s, %s)", sides[DG_BEFORE].text, sides[DG_AFTER].text,
                          are_costs ? dg_text_cost_delta (deltas, delta, DG_TEXT_EXACT).text
                                    : dg_text_delta (delta, NULL, DG_TEXT_EXACT).text,
                          dg_text_change (costs[DG_BEFORE], costs[DG_AFTER]).text);
}

DgCost
dg_deltas_get_shown_total (const DgDeltas *deltas, DgSide side)
{
  const DgSideCosts *costs = &deltas->sides[side];
  return deltas->compares_shares ? costs->event->total[side] : costs->total;
}
