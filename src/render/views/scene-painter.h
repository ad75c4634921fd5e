/* Paints a scene. The window, its exports and the command line all come through here. */
#pragma once

#include "layout/views/scene.h"
#include "render/style/palette.h"

/* Its strings may be NULL. It borrows them, unless it is a copy. */
typedef struct
{
  gboolean dark;
  const char *font_family;
  /* Functions that this finds stand out. */
  const char *search;
} DgLook;

/* Fills the scene's viewport, with its corner at the origin. */
void dg_paint_scene (cairo_t *cr, const DgScene *scene, const DgLook *look);
/* The minimap or scroll mark of a scene that overflows. It changes with every step of a pan, so it
 * takes the viewport apart from the scene, and draws no text. */
void dg_paint_position_marks (cairo_t *cr, const DgScene *scene, DgViewport viewport,
                              gboolean dark);
/* Where that draws; empty if nowhere. */
DgRect dg_get_position_marks_bounds (const DgScene *scene, DgViewport viewport);
