/* One of a document's three pictures, with its controls and legend. It computes nothing while it
 * is not mapped. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"
#include "layout/views/view-kind.h"

#define DG_TYPE_CANVAS_PANE (dg_canvas_pane_get_type ())
G_DECLARE_FINAL_TYPE (DgCanvasPane, dg_canvas_pane, DG, CANVAS_PANE, AdwBin)

GtkWidget *dg_canvas_pane_new (DgDocument *document, DgViewKind kind);

/* The pane's buttons, for the caller to place in a toolbar. The pane keeps a reference. */
GtkWidget *dg_canvas_pane_get_controls (DgCanvasPane *self);

/* Asks for a format, a size and a file, then writes the picture in the background. */
void dg_canvas_pane_export (DgCanvasPane *self);
/* Puts the picture on the clipboard. */
void dg_canvas_pane_copy (DgCanvasPane *self);
