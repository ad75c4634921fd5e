/* The probability distributions behind the margins. Each @risk is two-sided: half of it lies in
 * either tail. */
#pragma once

#include <glib.h>

/* Of Student's distribution, or with no @degrees of freedom of the normal one. */
double dg_critical_value (double risk, guint32 degrees);

/* How many of @n samples fall on one side. All counts are whole numbers. */
typedef struct
{
  double n;
  /* Binomial: each lands there with this probability, which is neither 0 nor 1. */
  double probability;
  /* Hypergeometric, unless 0: they are drawn from this many samples, of which @probability are
   * that side's. */
  double population;
} DgSplit;

double dg_split_get_variance (const DgSplit *split);
/* The least count that is too high to be chance. FALSE when not even all @n would be.
 * It takes time in proportion to the standard deviation. */
gboolean dg_split_find_critical_count (const DgSplit *split, double risk, double *count);
