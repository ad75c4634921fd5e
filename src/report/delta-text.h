/* The costs of a comparison as people read them. Between different events After's are scaled to a
 * unit that is not theirs, so costs then read as shares, and differences as percentage points. */
#pragma once

#include "analysis/deltas.h"
#include "report/number-text.h"

/* A cost of either side. */
DgText dg_text_side_cost (const DgDeltas *deltas, DgCost cost, DgTextStyle style);
/* The same as a share of Before's total, whatever the events. */
DgText dg_text_share_of_before (const DgDeltas *deltas, DgCost cost);
/* A difference of costs, with its sign and without. */
DgText dg_text_cost_delta (const DgDeltas *deltas, DgCost delta, DgTextStyle style);
DgText dg_text_cost_distance (const DgDeltas *deltas, DgCost delta, DgTextStyle style);
/* A difference of shares, without its sign: 0.05 is "5.00 pt". */
DgText dg_text_points (double share);

/* Both sides' exact @costs: "10 → 15 (+5, +50%)", or one value where there is no change. Without
 * @are_costs they are counts. */
char *dg_describe_both_sides (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES],
                              gboolean are_costs);

/* The total to show for @side, in the unit of its own event. */
DgCost dg_deltas_get_shown_total (const DgDeltas *deltas, DgSide side);
