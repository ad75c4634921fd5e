/* Copies of the binaries that a run used, since the next build replaces them. It blocks. */
#pragma once

#include "model/profile.h"

/* Copies those of @profile below @top, which ends in a slash, to the same places below @folder,
 * with their debug files. Those of the system stay. Appends a line to @paths for each. */
gboolean dg_binaries_keep (const DgProfile *profile, const char *top, const char *folder,
                           GString *paths, GError **error);
