/* Ways through the call graph, as a reader would follow them. */
#pragma once

#include "analysis/deltas.h"

/* Of DgId: rows from where the program's own code starts down to @row, along the calls that changed
 * most. */
GArray *dg_call_path_find (const DgDeltas *deltas, DgId row);
/* The function that the trampoline @row always leads to; otherwise @row. */
DgId dg_look_through_trampolines (const DgComparison *comparison, DgId row);
