/* Where the camera may go in a view, and how it gets there. All of this is cheap enough for the
 * UI thread: @height is the content's at zoom 1, as the last scene gave it. */
#pragma once

#include "layout/views/view.h"

/* Text in a call graph is hard to read below this zoom. */
#define DG_LEGIBLE_ZOOM 0.78

/* All of a call graph, as large as fits. A tree has the identity. */
DgCamera dg_view_get_fitted_camera (const DgView *view, DgSize size);
/* The same, but never illegibly small: what then overflows is centred on the focus. */
DgCamera dg_view_get_home_camera (const DgView *view, DgSize size);
/* Zooms by @factor, within the view's limits, so that @anchor stays in its place. */
DgCamera dg_view_zoom_camera (const DgView *view, DgViewport viewport, double factor,
                              DgPoint anchor);
/* Pulls the camera back to where the content covers the viewport, or stays in sight. */
DgCamera dg_view_confine_camera (const DgView *view, DgViewport viewport, double height);
/* Pans as little as brings @rect, in the viewport's coordinates, into sight. */
DgCamera dg_viewport_reveal (DgViewport viewport, DgRect rect);

/* Where a call graph that overflows has its minimap; FALSE if it has none. @camera maps the graph
 * into @rect. */
gboolean dg_view_get_minimap (const DgView *view, DgViewport viewport, DgRect *rect,
                              DgCamera *camera);
