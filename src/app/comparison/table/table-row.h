/* One line of a table on screen. It draws all of its cells itself. */
#pragma once

#include "app/comparison/table/table-layout.h"

#define DG_TYPE_TABLE_ROW (dg_table_row_get_type ())
G_DECLARE_FINAL_TYPE (DgTableRow, dg_table_row, DG, TABLE_ROW, GtkWidget)

/* @layout has to outlive the row. */
GtkWidget *dg_table_row_new (const DgTableLayout *layout);
/* DG_NO_ID hides it. @renew says that the layout or its table has changed. */
void dg_table_row_show (DgTableRow *self, guint32 position, gboolean selected, gboolean renew);
guint32 dg_table_row_get_position (DgTableRow *self);
