/* What a finding says, as translated plain text. */
#pragma once

#include "analysis/diff.h"
#include "report/number-text.h"

/* The edit's or the function's name, or what the finding covers: "Garbage collection". */
char *dg_finding_get_title (const DgFinding *finding, const DgDiff *diff);
char *dg_finding_describe (const DgFinding *finding, const DgDiff *diff, DgTextStyle style);
