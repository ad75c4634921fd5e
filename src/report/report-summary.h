/* The wording above the tables, which the text and Markdown reports share. All of it is translated
 * and not yet escaped. */
#pragma once

#include "report/report-table.h"

/* "Instructions (Ir)"; both events where the sides differ. */
char *dg_report_describe_event (const DgDeltas *deltas);
/* Totals are exact, but a time or size is given in its unit unless exact numbers were asked for. */
DgTextStyle dg_report_get_total_style (const DgDeltas *deltas, const DgReportOptions *options);
/* The side's title, with the spread of its total where it has repeated runs. */
char *dg_report_describe_side (const DgDeltas *deltas, const DgReportOptions *options, DgSide side);
/* "+7.2%", with the margin where there is one. */
char *dg_report_describe_total_change (const DgDeltas *deltas, const DgReportOptions *options);
/* Sentences that have to stand beside the totals: on normalising and on noise. */
GStrv dg_report_list_caveats (const DgDeltas *deltas);
