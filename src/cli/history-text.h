/* A history for a terminal: the totals, the largest step, and the functions that moved most. */
#pragma once

#include "cli/terminal.h"
#include "report/history/trend.h"
#include "state/request.h"

/* @functions holds the DgId of each, in order. A @trend of one function lists only that one's
 * costs. The changes of profiles are against @baseline, or the previous one for DG_NO_ID. @inputs
 * has one for each point. */
void dg_history_write_text (const DgTrend *trend, const DgInput *const *inputs, guint32 baseline,
                            const GArray *functions, guint32 max_rows, const DgTextTarget *target);
