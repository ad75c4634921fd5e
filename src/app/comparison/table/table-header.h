/* The headings of a table's columns. Pressing one activates "table.sort" with the column's index.
 * Together they are one stop for the Tab key, and the arrow keys move among them. */
#pragma once

#include "app/comparison/table/table-layout.h"

#define DG_TYPE_TABLE_HEADER (dg_table_header_get_type ())
G_DECLARE_FINAL_TYPE (DgTableHeader, dg_table_header, DG, TABLE_HEADER, GtkWidget)

/* @layout has to outlive the header. */
GtkWidget *dg_table_header_new (DgTableLayout *layout);
/* Follows the layout's table and columns, and widens those that are narrower than their heading. */
void dg_table_header_update (DgTableHeader *self);
