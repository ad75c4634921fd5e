/* A diff, or one profile, as text for a terminal: totals, findings and the top rows. */
#pragma once

#include "cli/terminal.h"
#include "report/report.h"

/* With a @row other than DG_NO_ID, its callers and callees take the place of findings and rows. */
void dg_text_report_write (const DgDiff *diff, const DgReportOptions *options,
                           const DgTextTarget *target);
