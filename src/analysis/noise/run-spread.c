#include "analysis/noise/run-spread.h"

#include <math.h>

#include "analysis/noise/quantities.h"
#include "analysis/noise/risk-budget.h"
#include "analysis/side-costs.h"
#include "model/hash.h"
#include "model/id-map.h"

/* Each array has an item per quantity. */
typedef struct
{
  const DgDeltas *deltas;
  DgTest *tests;
  /* Squared distances from each side's mean, summed over both sides. */
  double *squares;
} Spread;

/* The run alone, with the rows of the mean, so that it gets costs by the same rules. */
static DgComparison *
lay_run_over_rows (const DgComparison *comparison, DgSide side, const DgRun *run)
{
  DgMatching *matching = g_new0 (DgMatching, 1);
  matching->strings = dg_string_pool_new ();
  matching->n_rows = comparison->n_rows;
  matching->rows = g_memdup2 (comparison->rows, sizeof (DgRow) * comparison->n_rows);
  for (DgSide copy = 0; copy < DG_N_SIDES; copy++)
    {
      matching->row_of_symbol[copy] = g_new0 (DgId, (gsize) run->profile->n_symbols + 1);
      for (DgId symbol = 0; symbol < run->profile->n_symbols; symbol++)
        matching->row_of_symbol[copy][symbol] =
            comparison->sides[side].row_of_symbol[run->symbol_in_mean[symbol]];
    }
  return dg_comparison_new_matched (run->profile, NULL, matching);
}

static void
copy_call_costs (const DgDeltas *deltas, const DgDeltas *own, DgCost *costs)
{
  g_auto (DgIdMap) own_calls = { 0 };
  dg_comparison_index_calls (own->comparison, &own_calls);
  for (DgId id = 0; id < deltas->comparison->n_calls; id++)
    {
      const DgCall *call = &deltas->comparison->calls[id];
      const DgId found = dg_id_map_get (&own_calls, dg_id_pair (call->caller, call->callee));
      if (found != DG_NO_ID)
        costs[dg_call_quantity (deltas, id)] = own->sides[DG_BEFORE].call_costs[found];
    }
}

/* A cost per quantity, in the unit and scale of @deltas. */
static DgCost *
measure_run (const DgDeltas *deltas, DgSide side, const DgRun *run)
{
  g_auto (DgFormula) formula =
      dg_profile_translate_formula (dg_comparison_get_profile (deltas->comparison, side),
                                    &deltas->sides[side].event->formula[side], run->profile);
  const DgSharedEvent event = { .formula = { formula } };
  g_autoptr (DgComparison) alone = lay_run_over_rows (deltas->comparison, side, run);
  DgDeltas own = { .comparison = alone };
  dg_side_costs_init (&own.sides[DG_BEFORE], alone, DG_BEFORE, &event);

  DgCost *costs = g_new0 (DgCost, dg_count_quantities (deltas));
  for (gsize quantity = 0; quantity < dg_call_quantity (deltas, 0); quantity++)
    costs[quantity] = dg_quantity_get_cost (&own, quantity, DG_BEFORE);
  copy_call_costs (deltas, &own, costs);
  dg_side_costs_clear (&own.sides[DG_BEFORE]);

  double factor = deltas->sides[side].factor;
  /* Where shares are compared, a run that was slower throughout has the same shares. */
  if ((deltas->compares_shares || deltas->measure.normalise == DG_NORMALISE_TOTALS) &&
      costs[DG_TOTAL_QUANTITY] != 0)
    factor = (double) deltas->sides[side].total / (double) costs[DG_TOTAL_QUANTITY];
  for (gsize quantity = 0; quantity < dg_count_quantities (deltas); quantity++)
    costs[quantity] = dg_cost_scale (costs[quantity], factor);
  return costs;
}

static DgRange *
add_side (Spread *spread, DgSide side)
{
  const DgDeltas *deltas = spread->deltas;
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  DgRange *ranges = g_new0 (DgRange, dg_count_quantities (deltas));
  for (guint32 run = 0; run < profile->n_runs; run++)
    {
      g_autofree DgCost *costs = measure_run (deltas, side, &profile->runs[run]);
      for (gsize quantity = 0; quantity < dg_count_quantities (deltas); quantity++)
        {
          const DgCost cost = costs[quantity];
          const DgCost offset = dg_cost_delta (dg_quantity_get_cost (deltas, quantity, side), cost);
          DgRange *range = &ranges[quantity];
          range->least = run == 0 ? cost : MIN (range->least, cost);
          range->most = run == 0 ? cost : MAX (range->most, cost);
          spread->squares[quantity] += (double) offset * (double) offset;
          DgTest *test = &spread->tests[quantity];
          test->fingerprint = dg_hash_mix (test->fingerprint, (guint64) offset);
        }
    }

  for (gsize quantity = 0; quantity < dg_count_quantities (deltas); quantity++)
    if (ranges[quantity].least != ranges[quantity].most)
      spread->tests[quantity].size +=
          1 + fabs ((double) dg_quantity_get_cost (deltas, quantity, side));
  return ranges;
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
  Spread spread = { deltas, tests, squares };
  guint32 degrees = 0;
  double inverse_runs = 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const guint32 n_runs = MAX (dg_comparison_get_profile (deltas->comparison, side)->n_runs, 1);
      degrees += n_runs - 1;
      inverse_runs += 1.0 / n_runs;
      ranges[side] = n_runs > 1 ? add_side (&spread, side) : NULL;
    }

  g_autoptr (DgRiskBudget) budget = dg_risk_budget_new (tests, n_quantities, degrees);
  for (gsize quantity = 0; quantity < n_quantities; quantity++)
    {
      if (tests[quantity].size == 0)
        continue;
      const double standard_error = sqrt (squares[quantity] / degrees * inverse_runs);
      dg_margin_widen (&margins[quantity],
                       dg_risk_budget_get_threshold (budget, quantity).critical_value *
                           standard_error);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        if (ranges[side] != NULL)
          dg_margin_widen (&margins[quantity],
                           get_reach (deltas, quantity, side, ranges[side][quantity]));
    }
}
