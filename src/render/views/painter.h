/* What the painters of the three views share. */
#pragma once

#include "analysis/table/search.h"
#include "layout/views/scene.h"
#include "render/style/typesetter.h"
#include "render/views/marks.h"
#include "report/number-text.h"

typedef struct
{
  cairo_t *cr;
  DgTypesetter *typesetter;
  const DgPalette *palette;
  const DgScene *scene;
  const DgDeltas *deltas;
  /* NULL unless the user is searching. */
  const DgSearch *search;
} DgPainter;

void dg_paint_treemap (const DgPainter *painter);
void dg_paint_flame (const DgPainter *painter);
void dg_paint_graph (const DgPainter *painter);

DgColor dg_get_change_fill (const DgPalette *palette, const DgDeltas *deltas, DgChange change);
/* The same, but faded where a search did not find the shape. */
DgColor dg_painter_get_fill (const DgPainter *painter, const DgShape *shape);
DgColor dg_painter_get_ink (const DgPainter *painter, const DgShape *shape, DgColor fill);
/* Rings @rect if the search found the shape. */
void dg_painter_mark_found (const DgPainter *painter, const DgShape *shape, DgRect rect,
                            double radius);
DgPresence dg_painter_get_presence (const DgPainter *painter, const DgShape *shape);
/* The part of @rect in the viewport, on whole pixels, less a gap to its neighbours. */
DgRect dg_painter_snap (const DgPainter *painter, DgRect rect, double gap);
/* Draws the number of a finding, and the badge of an added or removed function, at the start of
 * @slot, and shortens that. */
void dg_painter_draw_badges (const DgPainter *painter, const DgShape *shape, DgColor fill,
                             DgTextSlot *slot);
/* A disc with the number of a finding. */
void dg_painter_draw_number (const DgPainter *painter, DgPoint centre, guint32 number, DgColor disc,
                             DgColor ink);
