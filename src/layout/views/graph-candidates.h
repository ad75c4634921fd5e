/* How much of a call graph fits is only known once it is laid out. So there are several candidates,
 * of different sizes and directions, for one run of dot, and the best of them is kept. */
#pragma once

#include "layout/views/graph.h"

/* DgGraphs without geometry, the smallest first. There is at least one. */
GPtrArray *dg_graph_candidates_new (const DgDiff *diff, const DgViewOptions *options, DgSize room);
/* Removes and returns the laid-out candidate that shows most while it is legible in @room. */
DgGraph *dg_graph_candidates_steal_best (GPtrArray *candidates, DgSize room);
