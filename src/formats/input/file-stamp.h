/* Tells whether a file is still the one that was read. */
#pragma once

#include <sys/stat.h>

#include "model/profile.h"

/* Sets all but the path. */
void dg_file_stamp (DgProfileFile *file, const struct stat *status);
gboolean dg_file_stamp_matches (const DgProfileFile *file, const struct stat *status);
