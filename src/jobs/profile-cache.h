/* Remembers the profiles that are in use, without keeping any alive. Thread-safe. */
#pragma once

#include "readers/read-options.h"

/* A new reference to what @path gave with @filter when it was last read, or NULL. */
DgProfile *dg_profile_cache_find (const char *path, const DgReadFilter *filter);
/* @profile is not yet shared. */
void dg_profile_cache_add (const char *path, const DgReadFilter *filter, DgProfile *profile);
