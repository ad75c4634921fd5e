/* A list model that is only a length, for views over flat arrays: a cell shows whatever is at its
 * position. Replacing the data keeps the scrolling and the focus, and makes no object per row. */
#pragma once

#include <gtk/gtk.h>

#define DG_TYPE_POSITION_LIST (dg_position_list_get_type ())
G_DECLARE_FINAL_TYPE (DgPositionList, dg_position_list, DG, POSITION_LIST, GObject)

DgPositionList *dg_position_list_new (void);
/* Sets the length, and fills every cell again. */
void dg_position_list_update (DgPositionList *self, guint n_items);

/* Both get the @owner and @column of their factory. */
typedef GtkWidget *(*DgCreateCellFunc) (gpointer owner, guint column);
typedef void (*DgFillCellFunc) (gpointer owner, guint column, GtkWidget *cell, guint position);

/* @owner must outlive the view. */
GtkListItemFactory *dg_position_list_create_factory (DgPositionList *self, DgCreateCellFunc create,
                                                     DgFillCellFunc fill, gpointer owner,
                                                     guint column);
/* The position that a cell of such a factory shows now, or GTK_INVALID_LIST_POSITION. */
guint dg_position_list_locate_cell (GtkWidget *cell);
