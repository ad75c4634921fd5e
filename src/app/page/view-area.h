/* The views of a document that has a diff: one chosen with a switcher, and a second one beside or
 * under it. A view is made when it is first shown.
 *
 * Signals:
 *   changed ()   another view is shown */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_VIEW_AREA (dg_view_area_get_type ())
G_DECLARE_FINAL_TYPE (DgViewArea, dg_view_area, DG, VIEW_AREA, AdwBin)

GtkWidget *dg_view_area_new (DgDocument *document);

/* The names are those of view-area.c, and NULL stands for one that is yet to be decided. */
const char *dg_view_area_get_view (DgViewArea *self, gboolean second);
/* An unknown name, or NULL, changes nothing. */
void dg_view_area_set_view (DgViewArea *self, gboolean second, const char *name);
/* Makes it the first view, unless it is in sight as the second. Returns its pane. */
GtkWidget *dg_view_area_reveal (DgViewArea *self, const char *name);
/* The pane of a picture in sight, or else the treemap's. */
GtkWidget *dg_view_area_get_picture (DgViewArea *self, gboolean or_source);
/* While @alone, there is no second view. */
void dg_view_area_set_alone (DgViewArea *self, gboolean alone);
