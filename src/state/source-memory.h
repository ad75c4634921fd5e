/* Remembers, between runs, where the user said that a profile's sources are. These functions block.
 */
#pragma once

#include "state/source-locations.h"

/* A profile is known by its path. A revision holds only until the profile is written again, which
 * @modified_usec tells. @location stays as it is when nothing is remembered. */
void dg_source_memory_recall (const char *profile_path, gint64 modified_usec,
                              DgSourceLocation *location);
/* An empty @location forgets the profile. */
gboolean dg_source_memory_store (const char *profile_path, gint64 modified_usec,
                                 const DgSourceLocation *location, GError **error);
