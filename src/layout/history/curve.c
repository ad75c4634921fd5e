#include "layout/history/curve.h"

#include <math.h>

/* How far from a point, in pixels, a click still means it. */
#define POINT_REACH 14.0

DgCurve *
dg_curve_new (const DgHistory *history, DgId function, DgMetric metric, double least_range)
{
  DgCurve *curve = g_new0 (DgCurve, 1);
  curve->n_points = history->n_points;
  curve->points = g_new (DgCurvePoint, curve->n_points);
  double low = INFINITY;
  double high = -INFINITY;
  for (guint32 i = 0; i < curve->n_points; i++)
    {
      const DgCost cost = dg_history_get_cost (history, function, metric, i);
      const DgCost margin = dg_history_get_margin (history, function, metric, i);
      const double bottom = (double) cost - (double) margin;
      curve->points[i] =
          (DgCurvePoint){ cost, dg_history_is_present (history, function, i), margin };
      low = MIN (low, cost >= 0 ? MAX (0.0, bottom) : bottom);
      high = MAX (high, (double) cost + (double) margin);
    }

  const double range = MAX (1.0, least_range * MAX (fabs (low), fabs (high)));
  const double lacking = MAX (0.0, range - (high - low));
  curve->low = low >= 0 ? MAX (0.0, low - lacking / 2) : low - lacking / 2;
  curve->high = curve->low + (high - low) + lacking;
  return curve;
}

void
dg_curve_free (DgCurve *curve)
{
  g_free (curve->points);
  g_free (curve);
}

/* The least of 1, 2 or 5 times a power of ten that is at least @distance. */
static double
round_interval (double distance)
{
  const double power = pow (10, floor (log10 (MAX (distance, 1.0))));
  const double factor = distance / power;
  return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

void
dg_curve_add_ticks (DgCurve *curve, guint n_wanted)
{
  const double interval =
      round_interval ((curve->high - curve->low) / CLAMP (n_wanted, 1, DG_MAX_TICKS - 3));
  const double first = floor (curve->low / interval);
  const double last = ceil (curve->high / interval);
  curve->low = first * interval;
  curve->high = last * interval;
  curve->n_ticks = 0;
  for (guint i = 0; first + i <= last && i < DG_MAX_TICKS; i++)
    if (fabs ((first + i) * interval) < (double) DG_COST_MAX)
      curve->ticks[curve->n_ticks++] = (DgCost) ((first + i) * interval);
}

double
dg_curve_get_spacing (const DgCurve *curve)
{
  return curve->width / MAX (1, curve->n_points - 1);
}

double
dg_curve_get_x (const DgCurve *curve, guint32 point)
{
  return curve->left +
         (curve->n_points > 1 ? point * dg_curve_get_spacing (curve) : curve->width / 2);
}

double
dg_curve_get_y (const DgCurve *curve, DgCost cost)
{
  return curve->top + curve->height * (curve->high - (double) cost) / (curve->high - curve->low);
}

guint32
dg_curve_find_nearest (const DgCurve *curve, double x)
{
  if (curve->width <= 0)
    return 0;
  const double place = round ((x - curve->left) / dg_curve_get_spacing (curve));
  return (guint32) CLAMP (place, 0, curve->n_points - 1);
}

DgPointRange
dg_curve_hit (const DgCurve *curve, double x)
{
  const guint32 nearest = dg_curve_find_nearest (curve, x);
  const double offset = x - dg_curve_get_x (curve, nearest);
  const double reach = MIN (POINT_REACH, dg_curve_get_spacing (curve) / 4);
  if (offset > reach && nearest + 1 < curve->n_points)
    return (DgPointRange){ nearest, nearest + 1 };
  if (offset < -reach && nearest > 0)
    return (DgPointRange){ nearest - 1, nearest };
  return (DgPointRange){ nearest, nearest };
}
