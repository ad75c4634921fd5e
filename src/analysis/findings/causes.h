/* Makes findings of what the functions own, before anything is known of their lines. */
#pragma once

#include "analysis/findings/finding.h"
#include "analysis/findings/flow-graph.h"

/* Of DgFinding: the few dozen largest that are no noise, largest first. Growth by up to the factor
 * @workload is left out; @explained gets the sum of all else, as the graph measures it. */
GPtrArray *dg_causes_find (const DgFlowGraph *graph, double workload, double *explained);
