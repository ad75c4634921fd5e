#include "analysis/noise/distributions.h"

#include <math.h>

#define BISECTIONS 64
#define LARGEST_CRITICAL_VALUE 1e15
/* Counts that are this much less likely than the risk do not move a critical count. */
#define NEGLIGIBLE 1e-6

/* Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double
student_tails (double t, guint32 degrees)
{
  const double angle = atan (t / sqrt (degrees));
  const gboolean odd = degrees % 2 == 1;
  double term = odd ? cos (angle) : 1;
  double sum = 0;
  for (guint32 power = odd; power + 2 <= degrees; power += 2)
    {
      sum += term;
      term *= cos (angle) * cos (angle) * (power + 1) / (power + 2);
    }
  return 1 - (odd ? (angle + sin (angle) * sum) / G_PI_2 : sin (angle) * sum);
}

double
dg_critical_value (double risk, guint32 degrees)
{
  double low = 1 / LARGEST_CRITICAL_VALUE;
  double high = LARGEST_CRITICAL_VALUE;
  for (int i = 0; i < BISECTIONS; i++)
    {
      const double middle = sqrt (low * high);
      if ((degrees == 0 ? erfc (middle / G_SQRT2) : student_tails (middle, degrees)) > risk)
        low = middle;
      else
        high = middle;
    }
  return high;
}

double
dg_split_get_variance (const DgSplit *split)
{
  const double variance = split->n * split->probability * (1 - split->probability);
  if (split->population == 0)
    return variance;
  return variance * (split->population - split->n) / fmax (split->population - 1, 1);
}

static double
get_own_population (const DgSplit *split)
{
  return round (split->population * split->probability);
}

/* P(count + 1) / P(count) */
static double
step_up (const DgSplit *split, double count)
{
  const double orders = (split->n - count) / (count + 1);
  if (split->population == 0)
    return orders * split->probability / (1 - split->probability);
  const double own = get_own_population (split);
  return orders * (own - count) / (split->population - own - split->n + count + 1);
}

gboolean
dg_split_find_critical_count (const DgSplit *split, double risk, double *count)
{
  double least = 0;
  double most = split->n;
  if (split->population > 0)
    {
      least = fmax (0, split->n - (split->population - get_own_population (split)));
      most = fmin (split->n, get_own_population (split));
    }

  /* Weights are relative to that of the middle, which spares the factorials. */
  const double middle = fmin (fmax (round (split->n * split->probability), least), most);
  double sum = 1;
  double weight = 1;
  for (gint64 k = (gint64) middle; k > (gint64) least && weight > NEGLIGIBLE; k--)
    {
      weight /= step_up (split, (double) k - 1);
      sum += weight;
    }
  gint64 top = (gint64) middle;
  for (weight = 1; top < (gint64) most && weight > NEGLIGIBLE * risk; top++)
    {
      weight *= step_up (split, (double) top);
      sum += weight;
    }

  double tail = weight;
  while (top > (gint64) middle && tail <= sum * risk / 2)
    {
      top--;
      weight /= step_up (split, (double) top);
      tail += weight;
    }
  *count = (double) top + 1;
  return *count <= most;
}
