/* Tells apart the rows of a table that have the same short name. */
#pragma once

#include "analysis/comparison.h"
#include "model/id-map.h"

/* Records in @hints what sets each of @rows apart from its namesakes among them. It leaves out a
 * list too long to read, where this would double the time that sorting takes. */
void dg_find_namesakes (const DgComparison *comparison, DgIdList rows, DgIdMap *hints);
/* The parameters, file, object or full name of @row as the profile spells it, or NULL where none is
 * needed. A function that is only an address always gets its object. */
const char *dg_get_row_hint (const DgComparison *comparison, DgId row, const DgIdMap *hints);

static inline gboolean
dg_row_is_address (const DgRow *row)
{
  return g_str_has_prefix (row->name, "0x");
}
