/* Keeps the divider of a GtkPaned at a share of its size, which a setting remembers. */
#pragma once

#include <gtk/gtk.h>

/* @key is not copied. */
void dg_paned_keep_share (GtkPaned *paned, const char *key);
