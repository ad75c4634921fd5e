#include "analysis/noise/noise.h"

#include <glib/gi18n.h>

#include "analysis/noise/quantities.h"
#include "analysis/noise/run-spread.h"
#include "analysis/noise/sampling-error.h"
#include "report/number-text.h"
#include "report/prose.h"

/* Below these, margins are so wide that the user should hear what would narrow them. */
#define FEW_SAMPLES 100
#define FEW_RUNS 6

struct DgNoise
{
  /* Per quantity. A side of one run has no ranges. */
  DgCost *margins;
  DgRange *ranges[DG_N_SIDES];
  gint64 n_samples[DG_N_SIDES];
};

static guint32
count_runs (const DgDeltas *deltas, DgSide side)
{
  return MAX (dg_comparison_get_profile (deltas->comparison, side)->n_runs, 1);
}

static gboolean
is_repeated (const DgDeltas *deltas)
{
  return count_runs (deltas, DG_BEFORE) > 1 || count_runs (deltas, DG_AFTER) > 1;
}

static gboolean
is_sampled (const DgDeltas *deltas)
{
  return dg_comparison_get_profile (deltas->comparison, DG_BEFORE)->n_frames > 0 ||
         dg_comparison_get_profile (deltas->comparison, DG_AFTER)->n_frames > 0;
}

DgNoise *
dg_noise_new (const DgDeltas *deltas)
{
  if (deltas->comparison->single || (!is_sampled (deltas) && !is_repeated (deltas)))
    return NULL;

  DgNoise *noise = g_new0 (DgNoise, 1);
  noise->margins = g_new0 (DgCost, dg_count_quantities (deltas));
  if (is_sampled (deltas))
    dg_sampling_error_measure (deltas, noise->margins, noise->n_samples);
  if (is_repeated (deltas))
    dg_run_spread_measure (deltas, noise->margins, noise->ranges);
  return noise;
}

void
dg_noise_free (DgNoise *noise)
{
  if (noise == NULL)
    return;
  g_free (noise->margins);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_free (noise->ranges[side]);
  g_free (noise);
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
  const gsize quantity =
      row == DG_NO_ID ? DG_TOTAL_QUANTITY : dg_row_quantity (deltas, row, metric);
  *least = deltas->noise->ranges[side][quantity].least;
  *most = deltas->noise->ranges[side][quantity].most;
  return TRUE;
}

static void
describe_sampling (const DgDeltas *deltas, GString *text)
{
  const gint64 *n = deltas->noise->n_samples;
  const gint64 most = MAX (n[DG_BEFORE], n[DG_AFTER]);
  const gboolean both = dg_comparison_has_stacks (deltas->comparison);
  if (both)
    dg_prose_add_sentence (text, _ ("Margins are the sampling error of %s and %s samples."),
                           dg_text_count (n[DG_BEFORE]).text, dg_text_count (n[DG_AFTER]).text);
  else
    dg_prose_add_sentence (text,
                           ngettext ("Margins are the sampling error of %s sample.",
                                     "Margins are the sampling error of %s samples.",
                                     (gulong) most),
                           dg_text_count (most).text);
  if ((both ? MIN (n[DG_BEFORE], n[DG_AFTER]) : most) < FEW_SAMPLES)
    dg_prose_add_sentence (text, "%s", _ ("So few show only very large changes."));
  dg_prose_add_sentence (text, "%s",
                         _ ("This is a lower bound on the noise; repeated runs measure the rest."));
}

static void
describe_runs (const DgDeltas *deltas, GString *text)
{
  const guint32 before = count_runs (deltas, DG_BEFORE);
  const guint32 after = count_runs (deltas, DG_AFTER);
  dg_prose_add_sentence (
      text,
      is_sampled (deltas)
          ? _ ("Costs are means of %u and %u runs. Margins come from their spread, "
               "and are never below the sampling error.")
          : _ ("Costs are means of %u and %u runs. Margins come from their spread."),
      before, after);
  if (MIN (before, after) == 1)
    dg_prose_add_sentence (text, "%s",
                           _ ("The single run is taken to vary as much as the others."));
  if (before + after < FEW_RUNS)
    dg_prose_add_sentence (text, "%s",
                           _ ("So few runs give wide margins; five a side narrow them greatly."));
}

char *
dg_deltas_describe_noise (const DgDeltas *deltas)
{
  if (deltas->noise == NULL)
    return NULL;
  GString *text = g_string_new ("");
  if (is_repeated (deltas))
    describe_runs (deltas, text);
  else
    describe_sampling (deltas, text);
  return g_string_free (text, FALSE);
}
