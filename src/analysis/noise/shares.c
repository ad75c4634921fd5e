#include "analysis/noise/shares.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/errors.h"
#include "model/plain-text.h"

double
dg_deltas_get_share (const DgDeltas *deltas, DgId row, DgMetric metric, DgSide side)
{
  const DgCost total = deltas->sides[side].total;
  return total != 0 ? (double) dg_deltas_get_cost (deltas, row, metric, side) / (double) total : 0;
}

double
dg_deltas_get_share_delta (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  return dg_deltas_get_share (deltas, row, metric, DG_AFTER) -
         dg_deltas_get_share (deltas, row, metric, DG_BEFORE);
}

/* Costs of different events only compare once they are scaled, so their factor stays. */
static double
undo_normalising (const DgDeltas *deltas, DgSide side)
{
  const double factor = deltas->sides[side].factor;
  return deltas->compares_shares || factor == 0 ? 1 : 1 / factor;
}

gboolean
dg_deltas_get_ratio (const DgDeltas *deltas, DgId row, DgMetric metric, double *ratio)
{
  const DgCost before = dg_deltas_get_cost (deltas, row, metric, DG_BEFORE);
  const DgCost after = dg_deltas_get_cost (deltas, row, metric, DG_AFTER);
  if (before == 0)
    return FALSE;
  *ratio = (double) dg_cost_scale (after, undo_normalising (deltas, DG_AFTER)) / (double) before;
  return TRUE;
}

static gboolean
parse_weight (const char *text, double *weight)
{
  char *end = NULL;
  *weight = g_ascii_strtod (text, &end);
  return *end == '\0' && isfinite (*weight) && *weight > 0;
}

gboolean
dg_weights_parse (DgWeights *weights, const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ",", DG_N_SIDES);
  DgWeights parsed;
  if (g_strv_length (words) == DG_N_SIDES &&
      parse_weight (g_strstrip (words[DG_BEFORE]), &parsed.of[DG_BEFORE]) &&
      parse_weight (g_strstrip (words[DG_AFTER]), &parsed.of[DG_AFTER]))
    {
      *weights = parsed;
      return TRUE;
    }
  g_autofree char *shown = dg_plain_text (text, 40);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               _ ("“%s” is not two positive weights, for Before and for After, such as 2,1"),
               shown);
  return FALSE;
}

static DgCost
weigh (const DgDeltas *deltas, DgId row, DgMetric metric, DgSide side, DgWeights weights)
{
  return dg_cost_scale (dg_deltas_get_cost (deltas, row, metric, side),
                        weights.of[side] * undo_normalising (deltas, side));
}

DgCost
dg_deltas_get_weighted_delta (const DgDeltas *deltas, DgId row, DgMetric metric, DgWeights weights)
{
  return dg_cost_delta (weigh (deltas, row, metric, DG_BEFORE, weights),
                        weigh (deltas, row, metric, DG_AFTER, weights));
}
