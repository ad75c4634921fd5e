/* The reasons why two profiles may differ although the program did not. */
#pragma once

#include "model/profile.h"

void dg_comparability_check (const DgProfile *before, const DgProfile *after, DgWarnings *warnings);
