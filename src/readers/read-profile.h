/* Reads a profile of any known format, which it tells by content. */
#pragma once

#include "readers/read-options.h"

/* Also reads the dumps and threads that Callgrind wrote beside @path in the same run.
 * @options may be NULL. Its progress is expected to know of the size of @path itself. */
DgProfile *dg_read_profile (const char *path, const DgReadOptions *options, GError **error);
