/* Finds the loops in one side's flow, and measures them. */
#pragma once

#include "analysis/machine/flow.h"

/* Call it once the steps have their sources. */
void dg_flow_find_loops (DgFlow *flow);
