/* A table of functions or calls, for a GtkScrolledWindow. It makes its lines in a worker, and has a
 * widget only for each line in sight. GtkColumnView rebuilds some two hundred rows of cells for
 * every sort or search, which stalls the window.
 *
 * Signals:
 *   shown ()                a new table is on screen
 *   row-selected (guint)    the user moved to a function
 *   row-activated (guint)   ... and pressed Enter or clicked twice; of events, it gives the event
 *
 * The actions "table.copy" and, in a tree, "table.follow" are there for buttons and for the menu in
 * the property "menu-model". */
#pragma once

#include <gtk/gtk.h>

#include "app/comparison/document.h"
#include "report/table/cells.h"

#define DG_TYPE_TABLE_VIEW (dg_table_view_get_type ())
G_DECLARE_FINAL_TYPE (DgTableView, dg_table_view, DG, TABLE_VIEW, GtkWidget)

/* From now on it shows the document's deltas, in the user's style of numbers. */
void dg_table_view_follow_document (DgTableView *self, DgDocument *document);
/* The place in the table stays. Row ids in the query and of the selection have to be those of the
 * new @deltas by the time that control returns to the main loop. */
void dg_table_view_set_deltas (DgTableView *self, const DgDeltas *deltas);
const DgTableQuery *dg_table_view_get_query (DgTableView *self);
/* The query, to change before control returns to the main loop. The new table starts at its top. */
DgTableQuery *dg_table_view_edit_query (DgTableView *self);
void dg_table_view_set_columns (DgTableView *self, DgColumnChoice choice);
/* Shown in place of lines. */
void dg_table_view_set_placeholder (DgTableView *self, const char *text);

/* What is on screen, or NULL. */
const DgTable *dg_table_view_get_table (DgTableView *self);
/* Selects @row, now or once the table is there. Emits nothing. */
void dg_table_view_select_row (DgTableView *self, DgId row);
/* Scrolls to the selection, likewise. */
void dg_table_view_reveal_cursor (DgTableView *self);
/* Does what the Down key does on entering the table. */
void dg_table_view_enter (DgTableView *self);
