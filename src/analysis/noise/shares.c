#include "analysis/noise/shares.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/errors.h"
#include "model/plain-text.h"

double
dg_deltas_get_share (const DgDeltas *deltas, DgSide side, DgCost cost)
{
  const DgCost total = deltas->sides[side].total;
  return total != 0 ? (double) cost / (double) total : 0;
}

double
dg_deltas_get_share_delta (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES])
{
  return dg_deltas_get_share (deltas, DG_AFTER, costs[DG_AFTER]) -
         dg_deltas_get_share (deltas, DG_BEFORE, costs[DG_BEFORE]);
}

/* Costs of different events only compare once they are scaled, so their factor stays. */
static DgCost
weigh_after (const DgDeltas *deltas, DgCost cost, double weight)
{
  return dg_cost_scale (
      cost, deltas->compares_shares ? weight : weight * (1 / deltas->sides[DG_AFTER].factor));
}

double
dg_deltas_get_ratio (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES])
{
  return (double) weigh_after (deltas, costs[DG_AFTER], 1) / (double) costs[DG_BEFORE];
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
  return dg_fail (error, DG_ERROR_BAD_OPTION,
                  _ ("“%s” is not two positive weights, for Before and for After, such as 2,1"),
                  shown);
}

DgCost
dg_deltas_get_weighted_delta (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES],
                              DgWeights weights)
{
  return dg_cost_delta (dg_cost_scale (costs[DG_BEFORE], weights.of[DG_BEFORE]),
                        weigh_after (deltas, costs[DG_AFTER], weights.of[DG_AFTER]));
}
