/* What runs before the program's own code is the same in every program, so trees, paths and
 * pictures start below it. */
#pragma once

#include "analysis/deltas.h"

/* Per row: whether it is the run-time system's start-up code, or only passes the start on. */
guint8 *dg_start_up_find (const DgDeltas *deltas);
/* Whether the program starts with this call. @start_up may be NULL, and then it never does. */
gboolean dg_start_up_ends (const guint8 *start_up, const DgDeltas *deltas, DgId caller,
                           DgId callee);
