#include "analysis/noise/noise.h"

#include "analysis/noise/margins.h"
#include "analysis/noise/quantities.h"

gboolean
dg_deltas_are_repeated (const DgDeltas *deltas)
{
  return dg_deltas_count_runs (deltas, DG_BEFORE) > 1 ||
         dg_deltas_count_runs (deltas, DG_AFTER) > 1;
}

gboolean
dg_deltas_are_sampled (const DgDeltas *deltas)
{
  return dg_profile_has_samples (dg_comparison_get_profile (deltas->comparison, DG_BEFORE)) ||
         dg_profile_has_samples (dg_comparison_get_profile (deltas->comparison, DG_AFTER));
}

gboolean
dg_deltas_are_timed_once (const DgDeltas *deltas)
{
  return dg_deltas_get_event (deltas)->unit == DG_UNIT_TIME && deltas->noise == NULL;
}

DgNoise *
dg_noise_new (const DgDeltas *deltas)
{
  if (!dg_deltas_are_sampled (deltas) && !dg_deltas_are_repeated (deltas))
    return NULL;

  DgNoise *noise = g_new0 (DgNoise, 1);
  noise->margins = g_new0 (DgCost, dg_count_quantities (deltas));
  if (dg_deltas_are_sampled (deltas))
    dg_sampling_error_measure (deltas, noise->margins, noise->n_samples);
  if (dg_deltas_are_repeated (deltas))
    dg_run_spread_measure (deltas, noise->margins, noise->ranges);
  return noise;
}

static DgCost
get_margin (const DgDeltas *deltas, gsize quantity)
{
  return deltas->noise != NULL ? deltas->noise->margins[quantity] : 0;
}

DgCost
dg_deltas_get_margin (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  return get_margin (deltas, dg_row_quantity (deltas, row, metric));
}

DgCost
dg_deltas_get_call_margin (const DgDeltas *deltas, DgId call)
{
  return get_margin (deltas, dg_call_quantity (deltas, call));
}

DgCost
dg_deltas_get_total_margin (const DgDeltas *deltas)
{
  return get_margin (deltas, DG_TOTAL_QUANTITY);
}

static gboolean
is_noise (const DgDeltas *deltas, gsize quantity)
{
  if (deltas->noise == NULL)
    return FALSE;
  const DgCost delta = dg_quantity_get_delta (deltas, quantity);
  return ABS (delta) <= get_margin (deltas, quantity);
}

gboolean
dg_deltas_is_noise (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  return is_noise (deltas, dg_row_quantity (deltas, row, metric));
}

gboolean
dg_deltas_call_is_noise (const DgDeltas *deltas, DgId call)
{
  return is_noise (deltas, dg_call_quantity (deltas, call));
}

gboolean
dg_deltas_total_is_noise (const DgDeltas *deltas)
{
  return is_noise (deltas, DG_TOTAL_QUANTITY);
}

gboolean
dg_deltas_get_spread (const DgDeltas *deltas, DgId row, DgMetric metric, DgSide side, DgCost *least,
                      DgCost *most)
{
  if (deltas->noise == NULL || deltas->noise->ranges[side] == NULL)
    return FALSE;
  const gsize quantity = dg_row_quantity (deltas, row, metric);
  *least = deltas->noise->ranges[side][quantity].least;
  *most = deltas->noise->ranges[side][quantity].most;
  return TRUE;
}
