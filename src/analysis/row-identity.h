/* Finds a row again in another comparison, directly or by a name that outlives its own. */
#pragma once

#include "analysis/comparison.h"

/* The costliest symbol of @row on @side, whose strings belong to the profile. All NULL where the
 * row is absent. */
DgSymbolName dg_row_get_symbol_name (const DgComparison *comparison, DgId row, DgSide side);

char *dg_row_dup_saved_name (const DgComparison *comparison, DgId row);
/* DG_NO_ID when no row, or more than one, has that name. */
DgId dg_row_from_saved_name (const DgComparison *comparison, const char *name);

/* The row of @comparison that holds a symbol of @row in @old, or DG_NO_ID. This keeps a selection
 * across a reload, a swap or new matching options. */
DgId dg_comparison_follow_row (const DgComparison *comparison, const DgComparison *old, DgId row);
