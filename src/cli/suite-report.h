/* The part of "diff" and "compare" that reports on a suite. */
#pragma once

#include "cli/report-options.h"

/* Compares the benchmarks of the plan of @cli, and writes the report. */
DgExit dg_suite_report_run (DgCli *cli, const DgCliReport *options, GError **error);
/* The annotations of one diff, whose gates are checked. */
void dg_suite_report_annotate (const DgDiff *diff, const DgReportOptions *options);
