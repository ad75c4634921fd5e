/* Lines of a table for the clipboard, from where they go into a spreadsheet. */
#pragma once

#include "report/table/table.h"

/* Headings and the lines at @positions, separated by tabs. Numbers are exact, and written the same
 * in every locale. */
char *dg_table_copy_lines (const DgTable *table, DgIdList positions, const DgColumns *columns);
