/* Where the points of one function's history go in a rectangle: the geometry of the chart and of a
 * sparkline. */
#pragma once

#include "analysis/history/history.h"

#define DG_MAX_TICKS 12

typedef struct
{
  DgCost cost;
  gboolean present;
  /* How far it could be off by chance, either way. */
  DgCost margin;
} DgCurvePoint;

typedef struct
{
  DgCurvePoint *points;
  guint32 n_points;
  /* The costs at the bottom and top edges. They differ. */
  double low;
  double high;
  /* Round costs from @low to @high; none until dg_curve_add_ticks(). */
  DgCost ticks[DG_MAX_TICKS];
  guint n_ticks;
  /* For the caller to set. The first and last points lie on the left and right edges. */
  double left;
  double top;
  double width;
  double height;
} DgCurve;

/* The edges lie at least @least_range of the largest cost apart, so that a trifle looks like one.
 */
DgCurve *dg_curve_new (const DgHistory *history, DgId function, DgMetric metric,
                       double least_range);
void dg_curve_free (DgCurve *curve);

/* Moves the edges out to round costs, with about @n_wanted ticks between them. */
void dg_curve_add_ticks (DgCurve *curve, guint n_wanted);

double dg_curve_get_x (const DgCurve *curve, guint32 point);
double dg_curve_get_y (const DgCurve *curve, DgCost cost);
/* The distance between neighbours. */
double dg_curve_get_spacing (const DgCurve *curve);

/* Two points, or one twice. */
typedef struct
{
  guint32 from;
  guint32 to;
} DgPointRange;

/* The first point twice, for a cost that never changes. */
static inline DgPointRange
dg_point_range_of_step (DgStep step)
{
  return (DgPointRange){ MAX (step.point, 1) - 1, step.point };
}

guint32 dg_curve_find_nearest (const DgCurve *curve, double x);
/* The point that @x is close to, and otherwise the step that it lies on. */
DgPointRange dg_curve_hit (const DgCurve *curve, double x);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCurve, dg_curve_free)
