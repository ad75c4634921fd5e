#include "analysis/noise/margins.h"

#include <math.h>

#include "analysis/noise/quantities.h"
#include "analysis/noise/risk-budget.h"
#include "analysis/side-costs.h"
#include "model/hash.h"
#include "model/id-map.h"

/* A run is visited only where it has a function or a call, as many runs may share few of them. */
typedef struct
{
  const DgDeltas *deltas;
  DgIdMap call_of_ends;
  /* These have an item per quantity. */
  DgTest *tests;
  /* Squared distances from each side's mean, summed over both sides. */
  double *squares;
  /* The same in shares of the mean; infinite once a run has no cost. */
  double *relative_squares;
  /* Of the side in hand. */
  DgSide side;
  DgRange *ranges;
  guint32 *n_runs_with;
} Spread;

/* The run alone, with those rows of the mean that it has, so that it gets costs by the same rules.
 * @rows gets their ids in the mean. */
static DgComparison *
lay_run_over_rows (const DgComparison *comparison, DgSide side, const DgRun *run, DgId *rows)
{
  const gsize n_symbols = run->profile->n_symbols;
  DgMatching *matching = g_new0 (DgMatching, 1);
  matching->strings = dg_string_pool_new ();
  matching->rows = g_new (DgRow, n_symbols + 1);
  DgId *row_of_symbol = g_new0 (DgId, n_symbols + 1);
  g_auto (DgIdMap) own_of_row = { 0 };
  for (DgId symbol = 0; symbol < n_symbols; symbol++)
    {
      const DgId row = comparison->sides[side].row_of_symbol[run->symbol_in_mean[symbol]];
      const DgId own = row_of_symbol[symbol] = dg_id_map_add (&own_of_row, row, matching->n_rows);
      matching->n_rows += own == matching->n_rows;
      matching->rows[own] = comparison->rows[row];
      rows[own] = row;
    }
  matching->row_of_symbol[DG_BEFORE] = row_of_symbol;
  matching->row_of_symbol[DG_AFTER] = g_memdup2 (row_of_symbol, sizeof (DgId) * (n_symbols + 1));
  return dg_comparison_new_matched (run->profile, NULL, matching);
}

/* Notes that @n_runs runs had @cost. The fingerprint is a weighted sum of the distances from the
 * mean, so that the runs without a cost can be noted together. */
static void
add_cost (Spread *spread, gsize quantity, DgCost cost, guint32 n_runs, guint64 weight)
{
  const DgCost mean = dg_quantity_get_cost (spread->deltas, quantity, spread->side);
  const DgCost offset = dg_cost_delta (mean, cost);
  const double share = cost > 0 && mean > 0 ? (double) offset / (double) mean : INFINITY;
  spread->relative_squares[quantity] += n_runs * share * share;
  DgRange *range = &spread->ranges[quantity];
  const gboolean is_first = spread->n_runs_with[quantity] == 0;
  range->least = is_first ? cost : MIN (range->least, cost);
  range->most = is_first ? cost : MAX (range->most, cost);
  spread->n_runs_with[quantity] += n_runs;
  spread->squares[quantity] += n_runs * (double) offset * (double) offset;
  spread->tests[quantity].fingerprint += weight * (guint64) cost;
}

static void
add_run (Spread *spread, const DgRun *run, guint64 weight)
{
  const DgDeltas *deltas = spread->deltas;
  const DgSideCosts *mean = &deltas->sides[spread->side];
  g_auto (DgFormula) formula =
      dg_profile_translate_formula (dg_comparison_get_profile (deltas->comparison, spread->side),
                                    &mean->event->formula[spread->side], run->profile);
  const DgSharedEvent event = { .formula = { formula } };
  g_autofree DgId *rows = g_new0 (DgId, (gsize) run->profile->n_symbols + 1);
  g_autoptr (DgComparison) alone = lay_run_over_rows (deltas->comparison, spread->side, run, rows);
  DgSideCosts own;
  dg_side_costs_init (&own, alone, DG_BEFORE, &event);

  double factor = mean->factor;
  /* Where shares are compared, a run that was slower throughout has the same shares. */
  if ((deltas->compares_shares || deltas->measure.normalise == DG_NORMALISE_TOTALS) &&
      own.total != 0)
    factor = (double) mean->total / (double) own.total;
  add_cost (spread, DG_TOTAL_QUANTITY, dg_cost_scale (own.total, factor), 1, weight);
  for (DgId row = 0; row < alone->n_rows; row++)
    for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
      add_cost (spread, dg_row_quantity (deltas, rows[row], metric),
                dg_cost_scale (own.costs[metric][row], factor), 1, weight);
  for (DgId id = 0; id < alone->n_calls; id++)
    {
      const DgId call =
          dg_id_map_get (&spread->call_of_ends,
                         dg_id_pair (rows[alone->calls[id].caller], rows[alone->calls[id].callee]));
      if (call != DG_NO_ID)
        add_cost (spread, dg_call_quantity (deltas, call),
                  dg_cost_scale (own.call_costs[id], factor), 1, weight);
    }
  dg_side_costs_clear (&own);
}

static DgRange *
add_side (Spread *spread, DgSide side)
{
  const DgDeltas *deltas = spread->deltas;
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  g_autofree guint32 *n_runs_with = g_new0 (guint32, dg_count_quantities (deltas));
  spread->side = side;
  spread->ranges = g_new0 (DgRange, dg_count_quantities (deltas));
  spread->n_runs_with = n_runs_with;
  guint64 all_weights = 0;
  for (guint32 run = 0; run < profile->n_runs; run++)
    {
      const guint64 weight = dg_hash_mix (1, dg_id_pair (side + 1, run)) | 1;
      add_run (spread, &profile->runs[run], weight);
      all_weights += weight;
    }

  for (gsize quantity = 0; quantity < dg_count_quantities (deltas); quantity++)
    {
      const DgCost mean = dg_quantity_get_cost (deltas, quantity, side);
      if (n_runs_with[quantity] < profile->n_runs)
        add_cost (spread, quantity, 0, profile->n_runs - n_runs_with[quantity], 0);
      spread->tests[quantity].fingerprint -= all_weights * (guint64) mean;
      if (spread->ranges[quantity].least != spread->ranges[quantity].most)
        spread->tests[quantity].size += 1 + fabs ((double) mean);
    }
  spread->n_runs_with = NULL;
  return g_steal_pointer (&spread->ranges);
}

/* How far the runs of @side reach from their mean towards the mean of the other side. */
static double
get_reach (const DgDeltas *deltas, gsize quantity, DgSide side, DgRange range)
{
  const DgCost mean = dg_quantity_get_cost (deltas, quantity, side);
  const DgCost other = dg_quantity_get_cost (deltas, quantity, dg_side_other (side));
  return fabs ((double) dg_cost_delta (mean, other > mean ? range.most : range.least));
}

void
dg_run_spread_measure (const DgDeltas *deltas, DgCost *margins, DgRange *ranges[DG_N_SIDES])
{
  const gsize n_quantities = dg_count_quantities (deltas);
  g_autofree DgTest *tests = g_new0 (DgTest, n_quantities);
  g_autofree double *squares = g_new0 (double, n_quantities);
  g_autofree double *relative_squares = g_new0 (double, n_quantities);
  Spread spread = {
    .deltas = deltas, .tests = tests, .squares = squares, .relative_squares = relative_squares
  };
  dg_comparison_index_calls (deltas->comparison, &spread.call_of_ends);
  guint32 degrees = 0;
  double inverse_runs = 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const guint32 n_runs = MAX (dg_comparison_get_profile (deltas->comparison, side)->n_runs, 1);
      degrees += n_runs - 1;
      inverse_runs += 1.0 / n_runs;
      ranges[side] = n_runs > 1 ? add_side (&spread, side) : NULL;
    }
  dg_id_map_clear (&spread.call_of_ends);

  g_autoptr (DgRiskBudget) budget = dg_risk_budget_new (tests, n_quantities, degrees);
  for (gsize quantity = 0; quantity < n_quantities; quantity++)
    {
      if (tests[quantity].size == 0)
        continue;
      const double scale = dg_risk_budget_get_threshold (budget, quantity).critical_value *
                           sqrt (inverse_runs / degrees);
      const double margin = scale * sqrt (squares[quantity]);
      const double before = (double) dg_quantity_get_cost (deltas, quantity, DG_BEFORE);
      const double after = (double) dg_quantity_get_cost (deltas, quantity, DG_AFTER);
      /* Noise grows with the cost, so one slow run on the dearer side could hide any change. The
       * interval of the ratio cannot, and is nearly the same for a small change. */
      const double by_ratio =
          MAX (before, after) * -expm1 (-scale * sqrt (relative_squares[quantity]));
      const double delta = fabs (after - before);
      dg_margin_widen (&margins[quantity],
                       margin >= delta && MIN (before, after) > 0 && by_ratio < delta ? by_ratio
                                                                                      : margin);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        if (ranges[side] != NULL)
          dg_margin_widen (&margins[quantity],
                           get_reach (deltas, quantity, side, ranges[side][quantity]));
    }
}
