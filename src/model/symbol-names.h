/* Takes apart the names that Callgrind makes for recursion and callers: "f'2'g'h". */
#pragma once

#include "model/profile.h"

/* Fills base_name, nested and has_context of each symbol, and marks_recursion. */
void dg_symbol_names_split (DgProfile *profile);
