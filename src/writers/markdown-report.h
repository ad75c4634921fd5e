/* Totals, gates, findings and the top rows as GitHub-flavoured Markdown, for a pull request. */
#pragma once

#include "report/report.h"

/* Stops short when cancelled. */
void dg_markdown_report_write (const DgDiff *diff, const DgReportOptions *options, FILE *stream,
                               GCancellable *cancellable);
