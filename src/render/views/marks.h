/* The small signs that the three pictures and their legend share. */
#pragma once

#include "layout/views/geometry.h"
#include "render/style/palette.h"

#define DG_BADGE_RADIUS 5.0
/* The room that the number of a finding takes. */
#define DG_NUMBER_WIDTH 19.0

typedef enum
{
  DG_PRESENCE_BOTH,
  DG_PRESENCE_ADDED,
  DG_PRESENCE_REMOVED,
} DgPresence;

typedef enum
{
  DG_STROKE_SOLID,
  /* A new call. */
  DG_STROKE_DOUBLE,
  /* A call that vanished. */
  DG_STROKE_DASHED,
  /* An edge that skips functions. */
  DG_STROKE_DOTTED,
} DgStroke;

/* @present is indexed by side. */
static inline DgPresence
dg_presence_of (const gboolean *present)
{
  return present[0] && present[1] ? DG_PRESENCE_BOTH
         : present[1]             ? DG_PRESENCE_ADDED
                                  : DG_PRESENCE_REMOVED;
}

void dg_fill_rounded (cairo_t *cr, DgRect rect, double radius, DgColor color);
/* The line lies inside @rect. */
void dg_outline_rounded (cairo_t *cr, DgRect rect, double radius, double width, DgColor color);
void dg_draw_hatching (cairo_t *cr, DgRect rect, DgColor color);
/* A disc with a plus or a minus. */
void dg_draw_badge (cairo_t *cr, DgPoint centre, DgPresence presence, DgColor disc, DgColor sign);
/* A triangle with its base's middle at @base and its point at @tip. */
void dg_draw_arrowhead (cairo_t *cr, DgPoint base, DgPoint tip, double width, DgColor color);
/* Strokes the current path. */
void dg_draw_stroke (cairo_t *cr, DgStroke stroke, double width, DgColor color, DgColor background);
