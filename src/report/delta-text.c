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

DgCost
dg_deltas_get_shown_total (const DgDeltas *deltas, DgSide side)
{
  const DgSideCosts *costs = &deltas->sides[side];
  return deltas->compares_shares ? costs->event->total[side] : costs->total;
}
