/* A text view lays out lines while it is being drawn, and so changes its adjustments too late for
 * the scroll bars, of which GTK 4.8 then warns. No later version is known to retire this. */
#pragma once

#include <gtk/gtk.h>

/* Gives @child, which is already in a GtkScrolledWindow, adjustments of its own. The window's then
 * follow them between frames. */
void dg_defer_scroll_bars (GtkScrollable *child);
