/* What runs before main() is the same in every program, so the pictures start there. */
#pragma once

#include "analysis/matching/matching.h"

static inline gboolean
dg_row_is_main (const DgRow *row)
{
  return g_str_equal (row->name, "main");
}
