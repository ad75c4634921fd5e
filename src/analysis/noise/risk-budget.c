#include "analysis/noise/risk-budget.h"

#include <math.h>

#include "analysis/noise/distributions.h"
#include "analysis/noise/quantities.h"
#include "model/id-map.h"

#define RISK 0.05
/* Risks are rounded down to a step, so that few critical values need computing. */
#define STEPS_PER_HALVING 16
#define N_STEPS (STEPS_PER_HALVING * 32)

struct DgRiskBudget
{
  const DgTest *tests;
  guint32 degrees_of_freedom;
  DgIdMap group_of_fingerprint;
  /* Of double: the largest size in each group. */
  GArray *sizes;
  double total_size;
  DgThreshold steps[N_STEPS];
};

DgRiskBudget *
dg_risk_budget_new (const DgTest *tests, gsize n_tests, guint32 degrees_of_freedom)
{
  DgRiskBudget *budget = g_new0 (DgRiskBudget, 1);
  budget->tests = tests;
  budget->degrees_of_freedom = degrees_of_freedom;
  budget->sizes = g_array_new (FALSE, TRUE, sizeof (double));
  for (gsize i = DG_TOTAL_QUANTITY + 1; i < n_tests; i++)
    {
      if (tests[i].size == 0)
        continue;
      const DgId group =
          dg_id_map_add (&budget->group_of_fingerprint, tests[i].fingerprint, budget->sizes->len);
      if (group == budget->sizes->len)
        g_array_set_size (budget->sizes, group + 1);
      double *size = &g_array_index (budget->sizes, double, group);
      budget->total_size += fmax (tests[i].size - *size, 0);
      *size = fmax (*size, tests[i].size);
    }
  return budget;
}

void
dg_risk_budget_free (DgRiskBudget *budget)
{
  dg_id_map_clear (&budget->group_of_fingerprint);
  g_array_unref (budget->sizes);
  g_free (budget);
}

static double
get_share (const DgRiskBudget *budget, gsize quantity)
{
  if (quantity == DG_TOTAL_QUANTITY || budget->sizes->len == 0)
    return 1;
  const DgId group =
      dg_id_map_get (&budget->group_of_fingerprint, budget->tests[quantity].fingerprint);
  const double size = group != DG_NO_ID ? g_array_index (budget->sizes, double, group) : 0;
  return (1.0 / budget->sizes->len + size / budget->total_size) / 2;
}

DgThreshold
dg_risk_budget_get_threshold (DgRiskBudget *budget, gsize quantity)
{
  const double halvings = -log2 (get_share (budget, quantity));
  const int step = (int) fmin (fmax (ceil (halvings * STEPS_PER_HALVING), 0), N_STEPS - 1);
  DgThreshold *threshold = &budget->steps[step];
  if (threshold->risk == 0)
    {
      threshold->risk = RISK * exp2 (-(double) step / STEPS_PER_HALVING);
      threshold->critical_value = dg_critical_value (threshold->risk, budget->degrees_of_freedom);
    }
  return *threshold;
}
