/* Notices when nearly everything grew by one factor, as it does with a larger input. */
#pragma once

#include "analysis/findings/flow.h"

/* The factor, from the cheaper run to the dearer one; exactly 1 if there is none. */
double dg_workload_find_growth (const DgFlow *flow);
