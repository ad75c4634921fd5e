/* Finds the line where most of a finding's change lies, from the profiles alone. */
#pragma once

#include "analysis/deltas.h"

/* Gives each DgFinding of @causes its location, if it has lines. */
void dg_causes_locate (GPtrArray *causes, const DgDeltas *deltas);
