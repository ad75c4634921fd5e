/* Chooses the lines of a file that are worth showing for a function. */
#pragma once

#include "analysis/source/annotated-file.h"

/* The rest of a line's calls are left to the table of callees. */
#define DG_MAX_TRANSFERS_SHOWN 200U

/* A flag for each line: those that ran and, in source code, their neighbours and short gaps between
 * them. If that would be more than about @max_rows, with their calls, the least changed are left
 * out. 0 is no limit. */
guint8 *dg_choose_excerpt (const DgAnnotatedFile *file, guint32 max_rows);
