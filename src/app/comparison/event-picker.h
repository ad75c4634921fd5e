/* The drop-down that chooses the event of a document, for the header bar. */
#pragma once

#include <gtk/gtk.h>

#include "app/comparison/document.h"

/* It hides while @document has no diff, and does not keep it alive. */
GtkWidget *dg_event_picker_new (DgDocument *document);
