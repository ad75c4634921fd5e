/* What to say when there is noise and no finding. */
#pragma once

#include "analysis/deltas.h"
#include "report/number-text.h"

/* Translated sentences. They name the functions under which costs moved but cancel out. */
char *dg_deltas_explain_no_finding (const DgDeltas *deltas, DgTextStyle style);
