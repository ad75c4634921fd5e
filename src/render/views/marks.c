#include "render/views/marks.h"

#define HATCH_SPACING 7

static void
trace_rounded (cairo_t *cr, DgRect rect, double radius)
{
  /* Corners cost more time than they are worth on a sliver. */
  if (fmin (rect.width, rect.height) < 2 * radius + 4)
    {
      cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
      return;
    }
  const DgRect inner = dg_rect_inset (rect, radius);
  cairo_new_sub_path (cr);
  cairo_arc (cr, inner.x + inner.width, inner.y, radius, -G_PI_2, 0);
  cairo_arc (cr, inner.x + inner.width, inner.y + inner.height, radius, 0, G_PI_2);
  cairo_arc (cr, inner.x, inner.y + inner.height, radius, G_PI_2, G_PI);
  cairo_arc (cr, inner.x, inner.y, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

void
dg_fill_rounded (cairo_t *cr, DgRect rect, double radius, DgColor color)
{
  dg_color_set_source (cr, color);
  trace_rounded (cr, rect, radius);
  cairo_fill (cr);
}

void
dg_outline_rounded (cairo_t *cr, DgRect rect, double radius, double width, DgColor color)
{
  dg_color_set_source (cr, color);
  trace_rounded (cr, dg_rect_inset (rect, width / 2), fmax (radius - width / 2, 0));
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

void
dg_draw_hatching (cairo_t *cr, DgRect rect, DgColor color)
{
  const int n_lines = (int) ((rect.width + rect.height) / HATCH_SPACING) + 1;
  const double first = rect.x - fmod (rect.x + rect.y, HATCH_SPACING);

  cairo_save (cr);
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  cairo_clip (cr);
  for (int i = 0; i <= n_lines; i++)
    {
      cairo_move_to (cr, first + i * HATCH_SPACING, rect.y);
      cairo_rel_line_to (cr, -rect.height, rect.height);
    }
  dg_color_set_source (cr, color);
  cairo_set_line_width (cr, 1.5);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
dg_draw_badge (cairo_t *cr, DgPoint centre, DgPresence presence, DgColor disc, DgColor sign)
{
  centre = (DgPoint){ round (centre.x), round (centre.y) };
  dg_color_set_source (cr, disc);
  cairo_arc (cr, centre.x, centre.y, DG_BADGE_RADIUS, 0, 2 * G_PI);
  cairo_fill (cr);

  dg_color_set_source (cr, sign);
  cairo_rectangle (cr, centre.x - 3, centre.y - 0.8, 6, 1.6);
  if (presence == DG_PRESENCE_ADDED)
    cairo_rectangle (cr, centre.x - 0.8, centre.y - 3, 1.6, 6);
  cairo_fill (cr);
}

void
dg_draw_arrowhead (cairo_t *cr, DgPoint base, DgPoint tip, double width, DgColor color)
{
  const double length = fmax (hypot (tip.x - base.x, tip.y - base.y), 1e-9);
  const DgPoint wing = { (base.y - tip.y) / length * width / 2,
                         (tip.x - base.x) / length * width / 2 };
  cairo_move_to (cr, tip.x, tip.y);
  cairo_line_to (cr, base.x + wing.x, base.y + wing.y);
  cairo_line_to (cr, base.x - wing.x, base.y - wing.y);
  dg_color_set_source (cr, color);
  cairo_fill (cr);
}

void
dg_draw_stroke (cairo_t *cr, DgStroke stroke, double width, DgColor color, DgColor background)
{
  cairo_save (cr);
  dg_color_set_source (cr, color);
  if (stroke == DG_STROKE_DOUBLE)
    {
      cairo_set_line_width (cr, width + 2);
      cairo_stroke_preserve (cr);
      dg_color_set_source (cr, background);
      width = 1.3;
    }
  else if (stroke == DG_STROKE_DASHED)
    cairo_set_dash (cr, (double[]){ 5 + width / 2, 3.5 }, 2, 0);
  else if (stroke == DG_STROKE_DOTTED)
    {
      cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
      cairo_set_dash (cr, (double[]){ 0.01, 1.3 * width + 1.5 }, 2, 0);
    }
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
  cairo_restore (cr);
}
