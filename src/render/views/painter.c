#include "render/views/painter.h"

DgColor
dg_get_change_fill (const DgPalette *palette, const DgDeltas *deltas, DgChange change)
{
  if (deltas->comparison->single)
    return dg_palette_get_share_fill (
        palette, dg_change_get_extent (change) /
                     fmax (dg_change_get_extent (dg_change_of_total (deltas)), 1));
  const DgCost before = change.costs[DG_BEFORE];
  return dg_palette_get_fill (palette,
                              dg_change_strength (before, dg_cost_add (before, change.signal)));
}

static gboolean
is_found (const DgPainter *painter, const DgShape *shape)
{
  return painter->search != NULL && shape->row != DG_NO_ID &&
         dg_search_matches (painter->search, &painter->deltas->comparison->rows[shape->row]);
}

static gboolean
is_faded (const DgPainter *painter, const DgShape *shape)
{
  return painter->search != NULL && !is_found (painter, shape);
}

DgColor
dg_painter_get_fill (const DgPainter *painter, const DgShape *shape)
{
  const DgColor fill = dg_get_change_fill (painter->palette, painter->deltas, shape->change);
  return is_faded (painter, shape) ? dg_color_mix (fill, painter->palette->background, 0.7) : fill;
}

DgColor
dg_painter_get_ink (const DgPainter *painter, const DgShape *shape, DgColor fill)
{
  return is_faded (painter, shape) ? painter->palette->dim_text : dg_color_get_ink (fill);
}

void
dg_painter_mark_found (const DgPainter *painter, const DgShape *shape, DgRect rect, double radius)
{
  if (is_found (painter, shape))
    dg_outline_rounded (painter->cr, rect, radius, 2, painter->palette->highlight);
}

DgPresence
dg_painter_get_presence (const DgPainter *painter, const DgShape *shape)
{
  const DgComparison *comparison = painter->deltas->comparison;
  if (shape->kind == DG_SHAPE_CALL)
    return dg_presence_of (
        comparison->calls[dg_graph_get_edge (painter->scene->view->graph, shape->item)->call]
            .present);
  return shape->row == DG_NO_ID ? DG_PRESENCE_BOTH
                                : dg_presence_of (comparison->rows[shape->row].present);
}

DgRect
dg_painter_snap (const DgPainter *painter, DgRect rect, double gap)
{
  /* Deep zooms leave cairo's fixed-point range. */
  return dg_rect_snap (dg_rect_intersect (rect, dg_rect_from_size (painter->scene->viewport.size)),
                       gap);
}

void
dg_painter_draw_badges (const DgPainter *painter, const DgShape *shape, DgColor fill,
                        DgTextSlot *slot)
{
  const guint32 finding = dg_findings_find_row (painter->scene->view->diff->findings, shape->row);
  if (finding != DG_NO_ID && slot->width >= DG_NUMBER_WIDTH)
    {
      dg_painter_draw_number (painter, (DgPoint){ slot->x + 7, slot->y }, finding + 1,
                              dg_painter_get_ink (painter, shape, fill), fill);
      slot->x += DG_NUMBER_WIDTH;
      slot->width -= DG_NUMBER_WIDTH;
    }
  const DgPresence presence = dg_painter_get_presence (painter, shape);
  if (presence == DG_PRESENCE_BOTH || slot->width < 2 * DG_BADGE_RADIUS)
    return;
  dg_draw_badge (painter->cr, (DgPoint){ slot->x + DG_BADGE_RADIUS, slot->y }, presence,
                 dg_color_with_alpha (dg_painter_get_ink (painter, shape, fill), 0.8), fill);
  slot->x += 2 * DG_BADGE_RADIUS + 4;
  slot->width -= 2 * DG_BADGE_RADIUS + 4;
}

void
dg_painter_draw_number (const DgPainter *painter, DgPoint centre, guint32 number, DgColor disc,
                        DgColor ink)
{
  const double radius = 7;
  centre = (DgPoint){ round (centre.x), round (centre.y) };
  dg_color_set_source (painter->cr, disc);
  cairo_arc (painter->cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  cairo_fill (painter->cr);
  dg_typesetter_draw_whole (painter->typesetter, painter->cr, (DgFont){ radius + 3, TRUE }, ink,
                            (DgTextSlot){ centre.x - radius, centre.y, 2 * radius, DG_TEXT_CENTRE },
                            dg_text_count (number).text);
}
