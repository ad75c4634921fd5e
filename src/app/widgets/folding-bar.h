/* A bar whose parts take a line each when they do not fit side by side. */
#pragma once

#include <gtk/gtk.h>

/* @holder has the bar, a GtkBox, as its child. */
void dg_folding_bar_attach (GtkScrolledWindow *holder);
/* For when the parts have changed their widths. */
void dg_folding_bar_refit (GtkScrolledWindow *holder);
