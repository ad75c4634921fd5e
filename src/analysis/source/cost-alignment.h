/* Estimates which lines belong together when there are not two texts to compare, from their costs,
 * calls and distances to each other. */
#pragma once

#include "analysis/source/code.h"
#include "analysis/source/sequence-match.h"

/* @lines are each side's DgCodeLine. Fills @match. */
void dg_align_by_costs (GArray *const *lines, DgSequenceMatch *match);

/* Whether both sides' DgCostRecord show the same code on different lines, so that no one text can
 * be right for both. */
gboolean dg_cost_records_are_shifted (GArray *const *records);
