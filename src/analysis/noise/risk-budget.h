/* Shares a 5% risk of any false alarm among all the quantities that are tested: Bonferroni's
 * method, with weights. Half goes equally to all, half by size, so that a large function does not
 * pay for thousands of tiny ones. The total is a question of its own and gets a whole 5%. */
#pragma once

#include <glib.h>

/* What is known of a quantity without telling the sides apart. */
typedef struct
{
  /* Equal for quantities that have the very same error, such as a chain of single callers. They
   * are one test. */
  guint64 fingerprint;
  /* 0 for one that cannot raise an alarm. */
  double size;
} DgTest;

typedef struct
{
  double risk;
  /* In standard errors. */
  double critical_value;
} DgThreshold;

typedef struct DgRiskBudget DgRiskBudget;

/* Borrows @tests, one per quantity. Critical values are Student's, or normal for 0 degrees. */
DgRiskBudget *dg_risk_budget_new (const DgTest *tests, gsize n_tests, guint32 degrees_of_freedom);
void dg_risk_budget_free (DgRiskBudget *budget);

DgThreshold dg_risk_budget_get_threshold (DgRiskBudget *budget, gsize quantity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgRiskBudget, dg_risk_budget_free)
