/* Every row with its exact figures, as RFC 4180 CSV in UTF-8. */
#pragma once

#include "report/report.h"

/* Stops short when cancelled. */
void dg_csv_report_write (const DgDiff *diff, const DgReportOptions *options, FILE *stream,
                          GCancellable *cancellable);
