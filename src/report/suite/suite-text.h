/* A suite in words, for the terminal, the window and the writers. It is translated plain text. */
#pragma once

#include "report/report.h"
#include "report/suite/suite.h"

typedef enum
{
  DG_SUITE_BEFORE,
  DG_SUITE_AFTER,
  DG_SUITE_DELTA,
  DG_SUITE_CHANGE,
} DgSuiteColumn;

#define DG_N_SUITE_COLUMNS 4

/* "Gate exceeded: 3 slower (up to +12%), 1 failed, 26 unchanged". */
char *dg_suite_describe (const DgSuite *suite);
/* The event, and the heading of the preface. It may be NULL. */
char *dg_suite_describe_context (const DgSuite *suite, const DgReportOptions *options);
/* "26 unchanged: a, b, …", or NULL. */
char *dg_suite_describe_unchanged (const DgSuite *suite, guint most_names);

const char *dg_suite_column_get_title (DgSuiteColumn column);
DgText dg_suite_get_cell (const DgSuite *suite, const DgSuiteRow *row, DgSuiteColumn column);
/* The start of its first finding, or why it has none. It may be empty. */
char *dg_suite_row_describe (const DgSuiteRow *row);

/* "▲", "▼", or "↕" for both. */
const char *dg_suite_cause_get_mark (const DgSuiteCause *cause);
/* "+4.51 M in 20 benchmarks": those that it moved in @direction, 1 or -1. NULL for none. */
char *dg_suite_cause_describe_part (const DgSuite *suite, const DgSuiteCause *cause, int direction);
/* The parts that it has, in one line. */
char *dg_suite_cause_describe_size (const DgSuite *suite, const DgSuiteCause *cause);
/* "parse (98% of its +12%), sort (+3.1 k; in all −1.0%), …". */
char *dg_suite_cause_list_effects (const DgSuite *suite, const DgSuiteCause *cause,
                                   guint most_names);
/* The sentences of its largest finding, with their benchmark and function unless that is clear.
 */
char *dg_suite_cause_describe (const DgSuiteCause *cause);
