/* The way back from rows of inlined functions to the code that the processor ran. */
#pragma once

#include "analysis/deltas.h"

/* The costs of the profiles as they were read, in the rows of @deltas, which are of variants. */
DgDeltas *dg_deltas_new_of_real_functions (const DgDeltas *deltas, GError **error);

/* @row or, if it is only ever inlined, the real function that holds most of its cost. */
DgId dg_deltas_find_real_function (const DgDeltas *deltas, DgId row);
