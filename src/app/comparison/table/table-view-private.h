/* Shared by the files of DgTableView: table-view.c places its widgets, table-view-content.c gets
 * its lines, and table-view-input.c has the selection, the pointer and the keys. */
#pragma once

#include "app/comparison/table/table-header.h"
#include "app/comparison/table/table-row.h"
#include "app/comparison/table/table-view.h"
#include "app/widgets/click-counter.h"

struct _DgTableView
{
  GtkWidget parent_instance;

  /* May be NULL. */
  DgDocument *document;
  /* What is asked for. The layout's table lags behind while a worker runs. */
  DgDeltas *deltas;
  DgTableQuery query;
  DgColumnChoice choice;
  gboolean outdated;
  gboolean working;
  guint start_source;
  GCancellable *cancellable;
  /* What to show of the next table. */
  gboolean wants_top;
  gboolean wants_cursor;
  /* Only its numbers are new, so the user's place in it stays. */
  gboolean keeps_place;

  DgTableLayout layout;
  GtkWidget *header;
  GtkWidget *placeholder;
  /* Of DgTableRow, from the top. */
  GPtrArray *rows;
  int header_height;
  /* By GtkOrientation. */
  GtkAdjustment *adjustments[2];
  GMenuModel *menu_model;
  GtkWidget *menu;

  /* The function to keep selected from table to table. */
  DgId selected_row;
  /* Positions in the table. The cursor and the anchor of a range may be DG_NO_ID. */
  GtkBitset *selection;
  guint32 cursor;
  guint32 anchor;
  DgClickCounter clicks;
};

/* Gives the row widgets their lines. @renew says that the table or the layout has changed. */
void dg_table_view_update_rows (DgTableView *self, gboolean renew);
/* Follows a change of table, columns, style or font. */
void dg_table_view_update_layout (DgTableView *self);

/* The row widget at the cursor, or NULL if that is out of sight. */
GtkWidget *dg_table_view_get_cursor_row (DgTableView *self);

/* Makes a new table, keeping the place in it. */
void dg_table_view_refresh (DgTableView *self);
/* FALSE while the rows on screen are those of a comparison that has been replaced. */
gboolean dg_table_view_is_current (DgTableView *self);
void dg_table_view_copy (DgTableView *self);
/* Selects only @position, which may be DG_NO_ID. Emits nothing. */
void dg_table_view_place_cursor (DgTableView *self, guint32 position);
/* Emits "row-selected" if the cursor is on a function. */
void dg_table_view_announce_cursor (DgTableView *self);

void dg_table_view_class_init_input (GtkWidgetClass *widget_class);
void dg_table_view_init_input (DgTableView *self);

static inline guint32
dg_table_view_count_lines (DgTableView *self)
{
  return self->layout.table != NULL ? self->layout.table->n_lines : 0;
}
