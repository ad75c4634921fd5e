/* The facts behind a finding, as translated plain text. @amount is the finding's, as the flow
 * measures it. */
#pragma once

#include "analysis/findings/flow.h"

char *dg_describe_function (const DgFlow *flow, DgId row, double amount);
/* @rows are those of that part of the run-time system that changed most; there is at least one. */
char *dg_describe_runtime (const DgFlow *flow, DgSpentOn spent_on, const DgId *rows, guint n_rows);
/* @origin is where the growth starts, and @call its call that is made more often. Either may be
 * DG_NO_ID. */
char *dg_describe_workload (const DgFlow *flow, double growth, DgId origin, DgId call);

const char *dg_title_runtime (DgSpentOn spent_on);
const char *dg_title_workload (const DgFlow *flow, double growth);
/* A row's name, cut and made safe for a sentence. */
char *dg_title_function (const DgFlow *flow, DgId row);
