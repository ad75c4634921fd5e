#include "analysis/noise/margins.h"

#include <math.h>

#include "analysis/noise/distributions.h"
#include "analysis/noise/quantities.h"
#include "analysis/noise/risk-budget.h"
#include "analysis/stack-costs.h"
#include "model/hash.h"

/* Stacks add up integers, so a fraction of 1 travels as this many parts. */
#define PARTS 0x1p52
/* A side that counts exactly is one whose samples are this much smaller than the other's. */
#define EXACT_PERIOD 1e-6
/* Past this the normal approximation is as good as the exact tail. */
#define MOST_EXACT_VARIANCE 4000
#define MOST_EXACT_COUNT 1e15
/* A quantity with so few samples that chance puts them all on one side this often is not tested. */
#define HOPELESS 0.025

typedef struct
{
  /* What a sample costs, averaged over the cost rather than over the samples: with periods that
   * vary, that is what the variance follows. */
  double period;
  double total;
  /* Per quantity: its PARTS of the side's variance. NULL for a side that counts exactly. */
  DgCost *variance;
} Side;

typedef struct
{
  const DgDeltas *deltas;
  Side sides[DG_N_SIDES];
  /* The totals are equal by design, so only the shares are left to chance. */
  gboolean fixed_totals;
} Sampling;

/* All the samples of one quantity. */
typedef struct
{
  double n;
  /* How far the delta moves when one of them changes sides. */
  double step;
} Pool;

static gint64
count_samples (const DgDeltas *deltas, DgSide side, DgId frame)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  const DgFormula *formula = &deltas->sides[side].event->formula[side];
  const DgCost *samples = dg_profile_costs (profile, profile->frame_samples, frame);
  gint64 n = 0;
  for (guint32 i = 0; i < formula->n_terms; i++)
    n = dg_cost_add (n, samples[formula->terms[i].column]);
  return n;
}

static double
get_frame_variance (const DgDeltas *deltas, DgSide side, DgId frame)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  const double cost =
      deltas->sides[side].factor *
      (double) dg_formula_apply (&deltas->sides[side].event->formula[side],
                                 dg_profile_costs (profile, profile->frame_costs, frame));
  return cost * cost / fmax ((double) count_samples (deltas, side, frame), 1);
}

/* For each quantity, the sum of the @weights of the stacks that it counts. */
static DgCost *
sum_by_quantity (const DgDeltas *deltas, DgSide side, const DgCost *weights)
{
  const DgComparisonSide *mapping = &deltas->comparison->sides[side];
  DgCost *sums = g_new0 (DgCost, dg_count_quantities (deltas));
  for (DgId frame = 0; frame < mapping->profile->n_frames; frame++)
    {
      const DgId row = mapping->row_of_symbol[mapping->profile->frames[frame].symbol];
      sums[DG_TOTAL_QUANTITY] += weights[frame];
      sums[dg_row_quantity (deltas, row, DG_SELF)] += weights[frame];
    }
  g_autofree DgCost *entry_costs = g_new0 (DgCost, (gsize) deltas->comparison->n_calls + 1);
  dg_stacks_accumulate (deltas->comparison, side, weights,
                        sums + dg_row_quantity (deltas, 0, DG_INCLUSIVE),
                        sums + dg_call_quantity (deltas, 0), entry_costs);
  return sums;
}

/* Gives each stack a number that looks random, so that equal sums mean equal sets of samples. */
static void
add_fingerprints (const DgDeltas *deltas, DgSide side, DgTest *tests)
{
  const guint32 n_frames = dg_comparison_get_profile (deltas->comparison, side)->n_frames;
  g_autofree DgCost *weights = g_new0 (DgCost, (gsize) n_frames + 1);
  for (DgId frame = 0; frame < n_frames; frame++)
    if (count_samples (deltas, side, frame) > 0)
      weights[frame] = (DgCost) (dg_hash_mix (0, (guint64) frame + 1) >> 30);
  g_autofree DgCost *sums = sum_by_quantity (deltas, side, weights);
  for (gsize quantity = 0; quantity < dg_count_quantities (deltas); quantity++)
    tests[quantity].fingerprint =
        dg_hash_mix (tests[quantity].fingerprint, (guint64) sums[quantity]);
}

static Side
measure_side (const DgDeltas *deltas, DgSide side, gint64 *n_samples)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  const guint32 n_frames = dg_profile_has_samples (profile) ? profile->n_frames : 0;
  Side measured = { .total = fabs ((double) deltas->sides[side].total) };
  double variance = 0;
  *n_samples = 0;
  for (DgId frame = 0; frame < n_frames; frame++)
    {
      variance += get_frame_variance (deltas, side, frame);
      *n_samples = dg_cost_add (*n_samples, count_samples (deltas, side, frame));
    }
  if (variance == 0 || measured.total == 0)
    return measured;

  g_autofree DgCost *parts = g_new0 (DgCost, (gsize) n_frames + 1);
  for (DgId frame = 0; frame < n_frames; frame++)
    parts[frame] = (DgCost) ceil (get_frame_variance (deltas, side, frame) / variance * PARTS);
  measured.period = variance / measured.total;
  measured.variance = sum_by_quantity (deltas, side, parts);
  return measured;
}

static Pool
pool_samples (const Sampling *sampling, gsize quantity)
{
  double n = 0;
  double sampled_cost = 0;
  double weighted_cost = 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const Side *at = &sampling->sides[side];
      const double cost = fabs ((double) dg_quantity_get_cost (sampling->deltas, quantity, side));
      n += cost / at->period;
      if (at->variance != NULL)
        {
          sampled_cost += cost;
          weighted_cost += (double) at->variance[quantity] / PARTS * at->total;
        }
    }
  /* perf varies the period to hold its rate, so this quantity's samples may be larger than most. */
  const double size = sampled_cost > 0 && weighted_cost > 0 ? weighted_cost / sampled_cost : 1;
  return (Pool){ round (n / size),
                 size * (sampling->sides[DG_BEFORE].period + sampling->sides[DG_AFTER].period) };
}

/* If the cost is the same on both sides, the side with the shorter period gets more samples. */
static DgSplit
split_towards (const Sampling *sampling, DgSide side, double n)
{
  const Side *own = &sampling->sides[side];
  const Side *other = &sampling->sides[dg_side_other (side)];
  DgSplit split = { .n = n, .probability = other->period / (own->period + other->period) };
  if (sampling->fixed_totals)
    split.population = fmax (round (own->total / own->period + other->total / other->period), n);
  return split;
}

static gboolean
is_testable (const Sampling *sampling, double n)
{
  const double probability = split_towards (sampling, DG_AFTER, n).probability;
  return pow (fmin (probability, 1 - probability), n) <= HOPELESS;
}

static double
find_margin (const Sampling *sampling, gsize quantity, DgThreshold threshold)
{
  const Pool pool = pool_samples (sampling, quantity);
  const double delta = (double) dg_quantity_get_delta (sampling->deltas, quantity);
  if (pool.n == 0)
    return fabs (delta);

  const DgSplit split = split_towards (sampling, delta < 0 ? DG_BEFORE : DG_AFTER, pool.n);
  const double variance = dg_split_get_variance (&split);
  const double approximate = pool.step * (threshold.critical_value * sqrt (variance) + 0.5);
  if (variance > MOST_EXACT_VARIANCE || pool.n > MOST_EXACT_COUNT)
    return approximate;
  double count = 0;
  if (is_testable (sampling, pool.n) &&
      dg_split_find_critical_count (&split, threshold.risk, &count))
    return pool.step * (count - 0.5 - pool.n * split.probability);
  return fmax (approximate, fabs (delta));
}

static void
widen_margins (const Sampling *sampling, DgCost *margins)
{
  const DgDeltas *deltas = sampling->deltas;
  const gsize n_quantities = dg_count_quantities (deltas);
  g_autofree DgTest *tests = g_new0 (DgTest, n_quantities);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (sampling->sides[side].variance != NULL)
      add_fingerprints (deltas, side, tests);
  for (gsize quantity = 0; quantity < n_quantities; quantity++)
    {
      const double n = pool_samples (sampling, quantity).n;
      if (is_testable (sampling, n))
        tests[quantity].size = n;
      /* Equal sets of samples can stand against different exact costs. */
      tests[quantity].fingerprint =
          dg_hash_mix (tests[quantity].fingerprint, (guint64) fmin (n, MOST_EXACT_COUNT));
    }

  /* Scaled costs are rounded, which must not carry a delta over its margin. */
  const double rounding = deltas->sides[DG_AFTER].factor != 1 ? 1 : 0;
  g_autoptr (DgRiskBudget) budget = dg_risk_budget_new (tests, n_quantities, 0);
  for (gsize quantity = sampling->fixed_totals; quantity < n_quantities; quantity++)
    dg_margin_widen (&margins[quantity],
                     rounding + find_margin (sampling, quantity,
                                             dg_risk_budget_get_threshold (budget, quantity)));
  if (sampling->fixed_totals)
    dg_margin_widen (&margins[DG_TOTAL_QUANTITY],
                     fabs ((double) dg_deltas_get_total_delta (deltas)));
}

void
dg_sampling_error_measure (const DgDeltas *deltas, DgCost *margins, gint64 n_samples[DG_N_SIDES])
{
  Sampling sampling = { .deltas = deltas };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    sampling.sides[side] = measure_side (deltas, side, &n_samples[side]);
  sampling.fixed_totals =
      deltas->compares_shares || deltas->measure.normalise == DG_NORMALISE_TOTALS ||
      (!deltas->comparison->single && n_samples[DG_BEFORE] == n_samples[DG_AFTER] &&
       dg_deltas_get_total_delta (deltas) == 0);

  const double longest = fmax (sampling.sides[DG_BEFORE].period, sampling.sides[DG_AFTER].period);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      Side *at = &sampling.sides[side];
      /* A sampler that caught nothing is taken to have run at the other side's rate. */
      if (at->period == 0 &&
          dg_profile_has_samples (dg_comparison_get_profile (deltas->comparison, side)))
        at->period = longest;
      at->period = fmax (at->period, longest * EXACT_PERIOD);
    }
  if (longest > 0)
    widen_margins (&sampling, margins);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_free (sampling.sides[side].variance);
}
