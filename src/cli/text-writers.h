/* The writers of text for a terminal. */
#pragma once

#include "cli/terminal.h"
#include "report/findings/findings-text.h"
#include "report/history/trend.h"
#include "report/report.h"
#include "report/source-page.h"
#include "state/request.h"

/* A diff, or one profile: totals, findings and the top rows. */
void dg_text_report_write (const DgDiff *diff, const DgReportOptions *options,
                           const DgTextTarget *target);

void dg_text_findings_write (const DgFindingsText *findings, const DgTextTarget *target);
/* The last lines of a finding: its place, its evidence and its hunk. */
void dg_text_place_write (const DgFindingText *text, const DgTextTarget *target);

/* @page is from dg_source_page_new(). */
void dg_write_source_page (const GArray *page, const DgTextTarget *target);

/* The totals, the largest step, and the functions that moved most. @functions holds the DgId of
 * each, in order. A @trend of one function lists only that one's costs. The changes of profiles are
 * against @baseline, or the previous one for DG_NO_ID. @inputs has one for each point. */
void dg_history_write_text (const DgTrend *trend, const DgInput *const *inputs, guint32 baseline,
                            const GArray *functions, guint32 max_rows, const DgTextTarget *target);
