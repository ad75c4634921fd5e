/* A whole diff, or one profile, as the JSON that docs/command-line.md describes. */
#pragma once

#include "report/report.h"

/* Stops short when cancelled. */
void dg_json_report_write (const DgDiff *diff, const DgReportOptions *options, FILE *stream,
                           GCancellable *cancellable);
