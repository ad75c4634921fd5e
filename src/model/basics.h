/* Ids and costs: the two kinds of number that every layer passes around. */
#pragma once

#include <glib.h>

#define DG_ALWAYS_INLINE static inline __attribute__ ((always_inline))

/* An index into one of the flat arrays of a profile or a comparison. */
typedef guint32 DgId;
#define DG_NO_ID G_MAXUINT32

/* Signed, because cg_diff and some versions of Xdebug write negative costs. */
typedef gint64 DgCost;
#define DG_COST_MAX G_MAXINT64

/* Sums stop at ±DG_COST_MAX, so a result can always be negated. */
static inline DgCost
dg_cost_add (DgCost a, DgCost b)
{
  DgCost sum;
  if (G_UNLIKELY (__builtin_add_overflow (a, b, &sum) || sum == G_MININT64))
    return b > 0 ? DG_COST_MAX : -DG_COST_MAX;
  return sum;
}

static inline DgCost
dg_cost_delta (DgCost before, DgCost after)
{
  return dg_cost_add (after, -before);
}

static inline DgCost
dg_cost_multiply (DgCost cost, gint64 factor)
{
  DgCost product;
  if (G_UNLIKELY (__builtin_mul_overflow (cost, factor, &product) || product == G_MININT64))
    return (cost < 0) == (factor < 0) ? DG_COST_MAX : -DG_COST_MAX;
  return product;
}

static inline DgCost
dg_cost_round (double value)
{
  if (ABS (value) >= (double) DG_COST_MAX)
    return value > 0 ? DG_COST_MAX : -DG_COST_MAX;
  return (DgCost) (value + (value < 0 ? -0.5 : 0.5));
}

/* Rounds to the nearest cost. A factor of 1 is exact. */
static inline DgCost
dg_cost_scale (DgCost cost, double factor)
{
  return factor == 1.0 ? cost : dg_cost_round ((double) cost * factor);
}
