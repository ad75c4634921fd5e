/* One side of a listing as highlighted text, with a line for each of the listing's rows.
 *
 * Signals:
 *   row-activated (guint)   a call, a fold or another file was clicked, or got Return */
#pragma once

#include <gtksourceview/gtksource.h>

#include "analysis/source/listing.h"

#define DG_TYPE_CODE_VIEW (dg_code_view_get_type ())
G_DECLARE_FINAL_TYPE (DgCodeView, dg_code_view, DG, CODE_VIEW, GtkSourceView)

/* Borrows @listing, which may be NULL. */
void dg_code_view_show (DgCodeView *self, const DgListing *listing, DgSide side);

/* The row with the cursor. */
guint32 dg_code_view_get_row (DgCodeView *self);
void dg_code_view_set_row (DgCodeView *self, guint32 row);
/* Scrolls the cursor's row near the top. FALSE while rows are still to be laid out, which can move
 * it. */
gboolean dg_code_view_reveal_row (DgCodeView *self);
/* How many columns to scroll out of sight: the indentation that the rows in sight share, and more
 * if the cursor's row, or its edit, would not show. */
int dg_code_view_choose_column (DgCodeView *self);
void dg_code_view_scroll_to_column (DgCodeView *self, int column);
/* The row at @y of the widget, or DG_NO_ID. */
guint32 dg_code_view_get_row_at (DgCodeView *self, int y);
/* Where a row is in the widget. */
void dg_code_view_get_row_range (DgCodeView *self, guint32 row, int *y, int *height);

/* For its owner's dispose. The gutter's renderer holds the view, which would never be freed. It
 * also ends the highlighting, which reads the listing. */
void dg_code_view_drop_gutter (DgCodeView *self);
