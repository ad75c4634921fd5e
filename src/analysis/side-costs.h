/* Adds up one side's self, inclusive and call costs in one event. docs/numbers.md has the rules. */
#pragma once

#include "analysis/deltas.h"

void dg_side_costs_init (DgSideCosts *costs, const DgComparison *comparison, DgSide side,
                         const DgSharedEvent *event);
/* Self costs are rounded so that they add up to the scaled total. */
void dg_side_costs_scale (DgSideCosts *costs, const DgComparison *comparison, double factor);
void dg_side_costs_clear (DgSideCosts *costs);
