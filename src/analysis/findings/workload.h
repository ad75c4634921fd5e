/* Notices when nearly everything grew by one factor, as it does with a larger input. */
#pragma once

#include "analysis/findings/flow-graph.h"

/* Returns that factor, from the cheaper run to the dearer one, or exactly 1. If there is one, it
 * replaces *@causes, which are of dg_causes_find(), with the workload and what goes beyond it. */
double dg_workload_separate (const DgFlowGraph *graph, GPtrArray **causes);
