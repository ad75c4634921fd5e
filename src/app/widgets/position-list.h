/* A list model that is only a length, for views over flat arrays: a cell shows whatever is at its
 * position. Replacing the data keeps the scrolling and the focus, and makes no object per row. */
#pragma once

#include <gtk/gtk.h>

#define DG_TYPE_POSITION_LIST (dg_position_list_get_type ())
G_DECLARE_FINAL_TYPE (DgPositionList, dg_position_list, DG, POSITION_LIST, GObject)

typedef struct
{
  /* @column is 0 in a GtkListView. */
  GtkWidget *(*create) (gpointer owner, guint column);
  void (*fill) (gpointer owner, guint column, GtkWidget *cell, guint position);
  /* The user selected a row. NULL where rows cannot be selected. */
  void (*select) (gpointer owner, guint position);
} DgCellFuncs;

/* Becomes the model of @view, a GtkListView or GtkColumnView, which owns it. @funcs and @owner must
 * outlive the view. */
DgPositionList *dg_position_list_attach (gpointer view, const DgCellFuncs *funcs, gpointer owner);
/* For a GtkColumnView, which owns the result. */
GtkColumnViewColumn *dg_position_list_add_column (DgPositionList *self, const char *title,
                                                  guint column);

/* Sets the length, and fills every cell again. */
void dg_position_list_update (DgPositionList *self, guint n_items);
/* Past the end is no row. Returns whether that is a change. */
gboolean dg_position_list_select (DgPositionList *self, guint position);
/* The position that a cell shows now, or GTK_INVALID_LIST_POSITION. */
guint dg_position_list_locate_cell (GtkWidget *cell);
