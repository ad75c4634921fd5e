/* Takes apart the names that Callgrind makes for recursion and callers: "f'2'g'h". */
#pragma once

#include "model/profile.h"

/* What the name of a symbol can end in, in this order, once inlined functions have symbols. Being
 * part of the name, they stay with it in a mean of runs and in an exported diff. */
#define DG_INLINED_MARK " [inlined]"
#define DG_MAY_NEST_MARK " [may nest]"

/* Fills in what each symbol's name says, and marks_recursion. */
void dg_symbol_names_split (DgProfile *profile);
