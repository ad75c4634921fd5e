/* Which file is at a path, and whether it is still as it was read. */
#pragma once

#include <sys/stat.h>

#include "model/profile.h"

/* Sets all but the path. */
void dg_file_stamp (DgProfileFile *file, const struct stat *status);
gboolean dg_file_stamp_matches (const DgProfileFile *file, const struct stat *status);

/* These follow links. The time is 0 where there is no file. */
gint64 dg_path_get_modified_usec (const char *path);
gboolean dg_paths_are_one_file (const char *a, const char *b);
