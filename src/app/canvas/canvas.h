/* Shows a view, and lets the user point, pan and zoom in it. A worker lays out and paints each
 * frame; until that arrives, the last one is moved and stretched into its place.
 *
 * Signals:
 *   painted ()                 there is a new scene
 *   resized ()
 *   row-selected (guint)       DG_NO_ID to select nothing
 *   row-activated (guint)
 *   menu-requested (double x, double y)   for the shape at the cursor, if there is one */
#pragma once

#include <adwaita.h>

#include "render/views/scene-painter.h"

#define DG_TYPE_CANVAS (dg_canvas_get_type ())
G_DECLARE_FINAL_TYPE (DgCanvas, dg_canvas, DG, CANVAS, GtkWidget)

/* A tree stays zoomed into the same node, and a graph slides from where its centre was. */
void dg_canvas_set_view (DgCanvas *self, const DgView *view);
/* The view is about to be replaced: it stays on the screen, but takes no input. */
void dg_canvas_freeze (DgCanvas *self);
/* NULL while there is none, or it is frozen. */
const DgView *dg_canvas_get_view (DgCanvas *self);
/* What is on the screen, which may lag behind the view. NULL at first. */
const DgScene *dg_canvas_get_scene (DgCanvas *self);
DgViewport dg_canvas_get_viewport (DgCanvas *self);
/* Valid until the search or the style changes. */
DgLook dg_canvas_get_look (DgCanvas *self);
/* How much the user's large text enlarges the picture. */
double dg_canvas_get_text_scale (DgCanvas *self);

void dg_canvas_set_selection (DgCanvas *self, DgId row);
void dg_canvas_set_search (DgCanvas *self, const char *search);
/* The shape last clicked or moved to, or NULL. */
const DgShape *dg_canvas_get_cursor (DgCanvas *self);

/* Fills the canvas with @node of the tree. */
void dg_canvas_set_root (DgCanvas *self, DgId node);
void dg_canvas_zoom (DgCanvas *self, double factor);
/* Shows everything. */
void dg_canvas_fit (DgCanvas *self);
/* Zooms into the shape at the cursor, or centres a graph on it. */
void dg_canvas_enter_cursor (DgCanvas *self);
