/* The Source view: the selected function's lines, or its machine code, Before beside After.
 * It follows the document's selection, and does no work while it is hidden. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_SOURCE_PANE (dg_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (DgSourcePane, dg_source_pane, DG, SOURCE_PANE, AdwBin)

GtkWidget *dg_source_pane_new (DgDocument *document);

/* The pane's buttons, for the caller to place in a toolbar. The pane keeps a reference. */
GtkWidget *dg_source_pane_get_controls (DgSourcePane *self);
