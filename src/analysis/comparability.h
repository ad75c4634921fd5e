/* The reasons why two profiles may differ although the program did not. */
#pragma once

#include "model/profile.h"

void dg_comparability_check (const DgProfile *before, const DgProfile *after, DgWarnings *warnings);

/* Whether @profile is one dump, as a killed run leaves, while @other is a whole run. */
gboolean dg_comparability_lacks_dumps (const DgProfile *profile, const DgProfile *other);
