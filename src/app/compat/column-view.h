/* What a GtkColumnView cannot tell or do in GTK 4.8. GtkColumnViewSorter (4.10) and
 * gtk_column_view_scroll_to() (4.12) retire this. */
#pragma once

#include <gtk/gtk.h>

/* Lets the user sort by @column, which then goes by @key. The view itself sorts nothing: follow
 * "changed" of gtk_column_view_get_sorter(). */
void dg_column_set_sort_key (GtkColumnViewColumn *column, guint key);
/* FALSE when no column is sorted. */
gboolean dg_column_view_get_sort (GtkColumnView *view, guint *key, gboolean *descending);

/* Moves the title of the column at @index to its far edge, over numbers. */
void dg_column_view_align_title (GtkColumnView *view, guint index);
void dg_column_view_scroll_to (GtkColumnView *view, guint position);
