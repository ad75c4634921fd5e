/* The benchmarks of a suite as a sortable list, with a bar chart of their changes.
 *
 * Signals:
 *   row-activated (const DgSuiteRow *) */
#pragma once

#include <adwaita.h>

#include "report/suite/suite.h"

#define DG_TYPE_SUITE_TABLE (dg_suite_table_get_type ())
G_DECLARE_FINAL_TYPE (DgSuiteTable, dg_suite_table, DG, SUITE_TABLE, AdwBin)

void dg_suite_table_show (DgSuiteTable *self, const DgSuite *suite, gboolean with_unchanged);
