#include "render/history/chart.h"

#include <glib/gi18n.h>
#include <math.h>

/* With these two, ticks lie 1% apart or more, so three digits name each one exactly. */
#define LEAST_RANGE 0.05
#define MOST_TICKS 5

#define GAP 6.0
#define MARGIN 12.0
#define MAX_LABEL_WIDTH 150.0
/* How many labels are measured to decide how many of them fit. */
#define SAMPLED_LABELS 16U

struct DgChart
{
  DgTrend trend;
  DgCurve *curve;
  DgTypesetter *typesetter;
  DgFont font;
  double width;
  double line_height;
  /* The ends of the grid lines. */
  double grid_left;
  double grid_right;
  /* Every so many points have a label, which is at most so wide. */
  guint32 label_stride;
  double label_width;
};

static double
measure (const DgChart *chart, const char *text)
{
  return ceil (dg_typesetter_measure (chart->typesetter, chart->font, text));
}

static void
show_text (const DgChart *chart, cairo_t *cr, const char *text, double left, double top,
           double width, DgColor color)
{
  const DgTextSlot slot = { round (left), round (top) + chart->line_height / 2, width + 1,
                            DG_TEXT_LEFT };
  dg_typesetter_draw (chart->typesetter, cr, chart->font, color, slot, text);
  cairo_new_path (cr);
}

/* The left edge of something @width wide, centred on @x as far as the chart's edges allow. */
static double
centre (const DgChart *chart, double x, double width)
{
  return MAX (GAP, MIN (x - width / 2, chart->width - GAP - width));
}

static DgText
format_tick (const DgChart *chart, guint tick)
{
  return dg_text_cost (chart->curve->ticks[tick], chart->trend.history->event, DG_TEXT_COMPACT);
}

static void
place_across (DgChart *chart)
{
  DgCurve *curve = chart->curve;
  double tick_width = 0;
  for (guint i = 0; i < curve->n_ticks; i++)
    tick_width = fmax (tick_width, measure (chart, format_tick (chart, i).text));
  double label_width = 1;
  for (guint32 i = 0; i < SAMPLED_LABELS; i++)
    {
      const guint64 point = (guint64) i * (curve->n_points - 1) / (SAMPLED_LABELS - 1);
      label_width =
          fmax (label_width, fmin (measure (chart, chart->trend.labels[point]), MAX_LABEL_WIDTH));
    }

  chart->grid_left = MARGIN + tick_width + GAP;
  chart->grid_right = MAX (chart->grid_left, chart->width - MARGIN);
  const double inset = MAX (label_width / 2, 2 * chart->line_height);
  curve->left = chart->grid_left + inset;
  curve->width = MAX (1, chart->grid_right - inset - curve->left);

  const double spacing = dg_curve_get_spacing (curve);
  chart->label_stride = (guint32) MIN (ceil ((label_width + 2 * GAP) / spacing), curve->n_points);
  chart->label_width = MAX (label_width + 1, chart->label_stride * spacing - 2 * GAP);
}

DgChart *
dg_chart_new (const DgTrend *trend, DgTypesetter *typesetter, double font_size, double width,
              double height)
{
  DgChart *chart = g_new0 (DgChart, 1);
  chart->trend = *trend;
  chart->width = width;
  chart->typesetter = typesetter;
  chart->font = (DgFont){ font_size, FALSE };
  chart->line_height = 2 * ceil (font_size * 0.6);

  /* Above the grid there is room for the selected change, and for the cost of the highest point. */
  chart->curve = dg_curve_new (trend->history, trend->function, trend->metric, LEAST_RANGE);
  chart->curve->top = 2 * chart->line_height + 3 * GAP;
  chart->curve->height = MAX (1, height - chart->curve->top - chart->line_height - 3 * GAP);
  dg_curve_add_ticks (
      chart->curve,
      (guint) CLAMP (chart->curve->height / (1.5 * chart->line_height), 2, MOST_TICKS));
  place_across (chart);
  return chart;
}

void
dg_chart_free (DgChart *chart)
{
  dg_curve_free (chart->curve);
  g_free (chart);
}

const DgCurve *
dg_chart_get_curve (const DgChart *chart)
{
  return chart->curve;
}

static double
get_point_y (const DgCurve *curve, guint32 point)
{
  return dg_curve_get_y (curve, curve->points[point].cost);
}

/* A change within noise is as grey as none. */
static DgColor
get_change_color (const DgChart *chart, const DgPalette *palette, DgPointRange span)
{
  const DgCurvePoint *points = chart->curve->points;
  return dg_palette_get_delta_text (
      palette, dg_trend_is_noise (&chart->trend, span.from, span.to)
                   ? 0
                   : dg_cost_delta (points[span.from].cost, points[span.to].cost));
}

static void
rule (const DgChart *chart, cairo_t *cr, double y, DgColor color)
{
  dg_color_set_source (cr, color);
  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, chart->grid_left, floor (y) + 0.5);
  cairo_line_to (cr, chart->grid_right, floor (y) + 0.5);
  cairo_stroke (cr);
}

static void
paint_grid (const DgChart *chart, cairo_t *cr, const DgPalette *palette)
{
  for (guint i = 0; i < chart->curve->n_ticks; i++)
    {
      const double y = dg_curve_get_y (chart->curve, chart->curve->ticks[i]);
      rule (chart, cr, y, dg_color_with_alpha (palette->text, 0.1));
      const double width = measure (chart, format_tick (chart, i).text);
      show_text (chart, cr, format_tick (chart, i).text, chart->grid_left - GAP - width,
                 y - chart->line_height / 2, width, palette->dim_text);
    }
}

static void
paint_labels (const DgChart *chart, cairo_t *cr, const DgPalette *palette, DgPointRange selected)
{
  const DgCurve *curve = chart->curve;
  /* Where some are left out, the selected point is among those that stay. */
  for (guint32 point = selected.to % chart->label_stride; point < curve->n_points;
       point += chart->label_stride)
    {
      const double width = fmin (measure (chart, chart->trend.labels[point]), chart->label_width);
      show_text (chart, cr, chart->trend.labels[point],
                 centre (chart, dg_curve_get_x (curve, point), width),
                 curve->top + curve->height + 1.5 * GAP, width,
                 point == selected.from || point == selected.to ? palette->text
                                                                : palette->dim_text);
    }
}

static void
shade (const DgChart *chart, cairo_t *cr, DgPointRange span, DgColor color)
{
  const DgCurve *curve = chart->curve;
  const double left = round (dg_curve_get_x (curve, MIN (span.from, span.to)));
  const double right = round (dg_curve_get_x (curve, MAX (span.from, span.to)));
  const double top = GAP + chart->line_height / 2;
  dg_color_set_source (cr, color);
  cairo_rectangle (cr, left - 1, top, right - left + 2, curve->top + curve->height - top);
  cairo_fill (cr);
}

static void
paint_change (const DgChart *chart, cairo_t *cr, const DgPalette *palette, DgPointRange span)
{
  g_autofree char *text = dg_trend_describe_change (&chart->trend, span.from, span.to);
  const double width = measure (chart, text);
  const double radius = chart->line_height / 2 + 3;
  const double middle =
      (dg_curve_get_x (chart->curve, span.from) + dg_curve_get_x (chart->curve, span.to)) / 2;
  const double left = centre (chart, middle, width + 2 * radius) + radius;
  const double y = GAP + chart->line_height / 2;

  const DgColor fill = get_change_color (chart, palette, span);
  dg_color_set_source (cr, fill);
  cairo_arc (cr, left + 2, y, radius, G_PI / 2, 3 * G_PI / 2);
  cairo_arc (cr, left + width - 2, y, radius, -G_PI / 2, G_PI / 2);
  cairo_fill (cr);
  show_text (chart, cr, text, left, GAP, width, dg_color_get_ink (fill));
}

static void
paint_baseline (const DgChart *chart, cairo_t *cr, const DgPalette *palette, guint32 point)
{
  const double dashes[] = { 5, 4 };
  const double y = get_point_y (chart->curve, point);
  cairo_set_dash (cr, dashes, G_N_ELEMENTS (dashes), 0);
  rule (chart, cr, y, palette->dim_text);
  cairo_set_dash (cr, NULL, 0, 0);

  /* Its name goes at the end that is further from its point, clear of the last point there. */
  const gboolean at_left = 2 * point >= chart->curve->n_points;
  const double end_y = get_point_y (chart->curve, at_left ? 0 : chart->curve->n_points - 1);
  const gboolean has_room_below = y + chart->line_height < chart->curve->top + chart->curve->height;
  const double width = measure (chart, _ ("Baseline"));
  show_text (chart, cr, _ ("Baseline"), at_left ? chart->grid_left : chart->grid_right - width,
             end_y <= y && has_room_below ? y + 2 : y - chart->line_height - 1, width,
             palette->dim_text);
}

/* A band around the line, as far as chance could have moved each point. */
static void
paint_margins (const DgCurve *curve, cairo_t *cr, const DgPalette *palette)
{
  const double scale = curve->height / (curve->high - curve->low);
  for (guint32 i = 0; i < 2 * curve->n_points; i++)
    {
      const gboolean is_upper = i < curve->n_points;
      const guint32 point = is_upper ? i : 2 * curve->n_points - 1 - i;
      const double reach = scale * (double) curve->points[point].margin;
      cairo_line_to (cr, dg_curve_get_x (curve, point),
                     fmin (get_point_y (curve, point) + (is_upper ? -reach : reach),
                           curve->top + curve->height));
    }
  dg_color_set_source (cr, dg_color_with_alpha (palette->text, 0.12));
  cairo_fill (cr);
}

static void
paint_steps (const DgChart *chart, cairo_t *cr, const DgPalette *palette)
{
  const DgCurve *curve = chart->curve;
  const guint32 largest = dg_trend_get_largest_step (&chart->trend).point;
  const double dots[] = { 0.5, 5 };
  const double thickness = dg_curve_get_spacing (curve) < GAP ? 1 : 2;
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  for (guint32 point = 1; point < curve->n_points; point++)
    {
      const gboolean has_gap = !curve->points[point - 1].present || !curve->points[point].present;
      cairo_set_dash (cr, dots, has_gap ? G_N_ELEMENTS (dots) : 0, 0);
      cairo_set_line_width (cr, point == largest ? thickness + 1.5 : thickness);
      dg_color_set_source (cr,
                           get_change_color (chart, palette, (DgPointRange){ point - 1, point }));
      cairo_move_to (cr, dg_curve_get_x (curve, point - 1), get_point_y (curve, point - 1));
      cairo_line_to (cr, dg_curve_get_x (curve, point), get_point_y (curve, point));
      cairo_stroke (cr);
    }
  cairo_set_dash (cr, NULL, 0, 0);
}

/* A point where the function is absent is hollow. */
static void
paint_point (const DgCurve *curve, cairo_t *cr, const DgPalette *palette, guint32 point,
             double radius)
{
  const gboolean present = curve->points[point].present;
  cairo_arc (cr, dg_curve_get_x (curve, point), get_point_y (curve, point), radius, 0, 2 * G_PI);
  dg_color_set_source (cr, present ? palette->text : palette->background);
  cairo_fill_preserve (cr);
  dg_color_set_source (cr, present ? palette->background : palette->dim_text);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
}

/* Below a point in a dip, where the lines would cross it above. */
static void
paint_cost (const DgChart *chart, cairo_t *cr, const DgPalette *palette, guint32 point)
{
  const DgCurve *curve = chart->curve;
  const DgText cost = dg_trend_format_cost (&chart->trend, point);
  const double width = measure (chart, cost.text);
  if (!curve->points[point].present || width + 2 * GAP > dg_curve_get_spacing (curve))
    return;
  const double y = get_point_y (curve, point);
  const double around = (get_point_y (curve, point > 0 ? point - 1 : point) +
                         get_point_y (curve, MIN (point + 1, curve->n_points - 1))) /
                        2;
  const gboolean below = around < y - GAP && y + chart->line_height < curve->top + curve->height;
  show_text (chart, cr, cost.text, centre (chart, dg_curve_get_x (curve, point), width),
             below ? y + GAP : y - GAP - chart->line_height, width, palette->text);
}

void
dg_chart_paint (const DgChart *chart, cairo_t *cr, const DgPalette *palette,
                const DgChartMarks *marks)
{
  const DgCurve *curve = chart->curve;
  const DgPointRange selected = marks->selected;
  cairo_save (cr);
  if (marks->hovered.from != DG_NO_ID)
    shade (chart, cr, marks->hovered,
           dg_color_with_alpha (palette->text,
                                marks->hovered.from == marks->hovered.to ? 0.15 : 0.05));
  if (selected.from != selected.to)
    shade (chart, cr, selected,
           dg_color_with_alpha (get_change_color (chart, palette, selected), 0.12));
  paint_grid (chart, cr, palette);
  paint_labels (chart, cr, palette, selected);
  if (marks->baseline != DG_NO_ID)
    paint_baseline (chart, cr, palette, marks->baseline);
  paint_margins (curve, cr, palette);
  paint_steps (chart, cr, palette);

  const double spacing = dg_curve_get_spacing (curve);
  for (guint32 point = 0; point < curve->n_points && spacing >= 2 * GAP; point++)
    {
      paint_point (curve, cr, palette, point, 4);
      if (spacing >= 4 * chart->line_height)
        paint_cost (chart, cr, palette, point);
    }
  paint_point (curve, cr, palette, selected.from, 5.5);
  paint_point (curve, cr, palette, selected.to, 5.5);
  if (selected.from != selected.to)
    paint_change (chart, cr, palette, selected);
  cairo_restore (cr);
}
