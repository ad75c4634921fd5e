#include "render/history/sparkline.h"

#include "layout/history/curve.h"

/* A change of a fifth fills the height; a smaller one looks smaller. */
#define LEAST_RANGE 0.2
#define DOT_RADIUS 2.5

static void
line_to (cairo_t *cr, const DgCurve *curve, guint32 point)
{
  cairo_line_to (cr, dg_curve_get_x (curve, point),
                 dg_curve_get_y (curve, curve->points[point].cost));
}

void
dg_sparkline_paint (const DgTrend *trend, cairo_t *cr, const DgPalette *palette, double width,
                    double height)
{
  g_autoptr (DgCurve) curve =
      dg_curve_new (trend->history, trend->function, trend->metric, LEAST_RANGE);
  curve->left = curve->top = DOT_RADIUS;
  curve->width = MAX (1, width - 2 * DOT_RADIUS);
  curve->height = MAX (1, height - 2 * DOT_RADIUS);

  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  for (guint32 point = 0; point < curve->n_points; point++)
    line_to (cr, curve, point);
  dg_color_set_source (cr, dg_color_with_alpha (palette->dim_text, 0.8));
  cairo_set_line_width (cr, 1.2);
  cairo_stroke (cr);

  const DgStep step = dg_trend_get_largest_step (trend);
  if (step.point == 0)
    return;
  dg_color_set_source (cr, dg_palette_get_delta_text (palette, dg_step_get_delta (step)));
  line_to (cr, curve, step.point - 1);
  line_to (cr, curve, step.point);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
  cairo_arc (cr, dg_curve_get_x (curve, step.point), dg_curve_get_y (curve, step.after), DOT_RADIUS,
             0, 2 * G_PI);
  cairo_fill (cr);
}
