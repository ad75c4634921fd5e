#include "analysis/deltas.h"

DgDeltas *
dg_deltas_ref (const DgDeltas *deltas)
{
  return g_atomic_rc_box_acquire ((DgDeltas *) deltas);
}

static void
clear (gpointer data)
{
  DgDeltas *deltas = data;
  if (deltas->noise != NULL)
    {
      g_free (deltas->noise->margins);
      g_free (deltas->noise->ranges[DG_BEFORE]);
      g_free (deltas->noise->ranges[DG_AFTER]);
      g_free (deltas->noise);
    }
  for (guint32 i = 0; i < deltas->comparison->n_events; i++)
    dg_deltas_unref (deltas->others[i]);
  g_free (deltas->others);
  dg_side_costs_clear (&deltas->sides[DG_BEFORE]);
  dg_side_costs_clear (&deltas->sides[DG_AFTER]);
  dg_measure_clear (&deltas->measure);
  dg_comparison_unref (deltas->comparison);
}

void
dg_deltas_unref (DgDeltas *deltas)
{
  if (deltas != NULL)
    g_atomic_rc_box_release_full (deltas, clear);
}

DgCost
dg_deltas_read_cost (const DgDeltas *deltas, DgSide side, const DgCost *table, DgId item)
{
  const DgProfile *profile = deltas->comparison->sides[side].profile;
  return dg_cost_scale (dg_formula_apply (&deltas->sides[side].event->formula[side],
                                          dg_profile_costs (profile, table, item)),
                        deltas->sides[side].factor);
}

gboolean
dg_deltas_get_cost_per_call (const DgDeltas *deltas, DgId row, DgSide side, double *cost)
{
  const double calls = dg_comparison_get_mean_calls (deltas->comparison, row, side);
  if (!dg_comparison_get_profile (deltas->comparison, side)->has_call_counts || calls <= 0)
    return FALSE;
  *cost = (double) dg_deltas_get_cost (deltas, row, DG_INCLUSIVE, side) /
          deltas->sides[side].factor / calls;
  return TRUE;
}

DgStatus
dg_deltas_get_status (const DgDeltas *deltas, DgId row)
{
  const DgComparison *comparison = deltas->comparison;
  const DgRow *function = &comparison->rows[row];
  if (!function->present[DG_BEFORE] || !function->present[DG_AFTER])
    {
      if (function->inlined_into != DG_NO_ID)
        return DG_STATUS_INLINED;
      return function->present[DG_AFTER] ? DG_STATUS_ADDED : DG_STATUS_REMOVED;
    }
  const gboolean changed =
      dg_deltas_get_delta (deltas, row, DG_SELF) != 0 ||
      (dg_comparison_has_inclusive (comparison) &&
       dg_deltas_get_delta (deltas, row, DG_INCLUSIVE) != 0) ||
      (dg_comparison_has_row_counts (comparison, row) && deltas->sides[DG_AFTER].factor == 1.0 &&
       comparison->sides[DG_BEFORE].call_counts[row] !=
           comparison->sides[DG_AFTER].call_counts[row]);
  return changed ? DG_STATUS_CHANGED : DG_STATUS_UNCHANGED;
}

const char *
dg_metric_get_id (DgMetric metric)
{
  return metric == DG_SELF ? "self" : "inclusive";
}

const char *
dg_status_get_id (DgStatus status)
{
  static const char *const ids[] = { "unchanged", "changed", "added", "removed", "inlined" };
  return ids[status];
}
