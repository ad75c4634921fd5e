/* A table's content at length: for tooltips and screen readers. Plain text. */
#pragma once

#include "report/table/cells.h"

/* The full name, file and object of @row on @side, a line each. */
char *dg_row_describe (const DgComparison *comparison, DgId row, DgSide side);
/* What is behind a cell: exact values, spread and noise, or the full name. NULL for nothing. */
char *dg_table_describe_cell (const DgTable *table, DgTableLine line, DgColumn column);
const char *dg_table_describe_column (const DgTable *table, DgColumn column);
/* "bill, Inclusive Before: 9.4 M, ..." */
char *dg_table_describe_line (const DgTable *table, DgTableLine line, const DgColumns *columns,
                              DgTextStyle style);
