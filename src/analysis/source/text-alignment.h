/* Pairs the lines of two versions of a text: those that are equal apart from white space, those
 * that were edited, and those of the function that moved past others. */
#pragma once

#include "analysis/source/code.h"
#include "analysis/source/sequence-match.h"

/* @lines are each side's DgCodeLine. Fills @in_order, and @moved with the pairs that cross those.
 * No line is in both. */
void dg_align_by_text (GArray *const *lines, DgSequenceMatch *in_order, DgSequenceMatch *moved);
