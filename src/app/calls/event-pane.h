/* Every event and miss rate, for the selected function and for the whole run. */
#pragma once

#include <gtk/gtk.h>

#include "app/comparison/document.h"

/* It is hidden where there is only one event. */
GtkWidget *dg_event_pane_new (DgDocument *document);
