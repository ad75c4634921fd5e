/* Keeps the divider of a GtkPaned at a share of its size, which a setting remembers. */
#pragma once

#include <gtk/gtk.h>

/* The keys are for its two orientations, and are not copied. */
void dg_paned_keep_share (GtkPaned *paned, const char *width_key, const char *height_key);
