/* What a bisection found, in words. */
#pragma once

#include "analysis/history/bisection.h"
#include "report/number-text.h"

/* Translated plain text. The first line is the answer, and the items of lists start with blanks. */
GStrv dg_bisection_describe (const DgBisection *bisection, DgTextStyle style);
