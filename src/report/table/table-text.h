/* A table's content at length: for tooltips and screen readers. Plain text. */
#pragma once

#include "report/table/cells.h"

/* The full name, file and object of @row on @side, and why it was paired: a line each.
 * @brief leaves out a name that is the short one, and the reason for an ordinary pair. */
char *dg_row_describe (const DgComparison *comparison, DgId row, DgSide side, gboolean brief);
/* What is behind a cell: exact values, spread and noise, or the full name. NULL for nothing. */
char *dg_table_describe_cell (const DgTable *table, DgTableLine line, DgColumn column);
/* What the mark of an estimate in a tree means. */
const char *dg_get_estimate_note (void);
const char *dg_table_describe_column (const DgTable *table, DgColumn column);
/* "bill, Inclusive Before: 9.4 M, ..." */
char *dg_table_describe_line (const DgTable *table, DgTableLine line, const DgColumns *columns,
                              DgTextStyle style);
