/* A folder as a series of profiles. */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"

/* FALSE for a file, and for a folder that is one recording by perf. */
gboolean dg_path_is_profile_folder (const char *path);

/* The paths of the folder's profiles in natural order, "v2" before "v10", less hidden files,
 * backups, and the dumps and threads that belong to the run of another file. Blocks. */
GStrv dg_profile_folder_list (const char *folder, GCancellable *cancellable, GError **error);

/* FALSE for a file that is cut short, and for dumps of a Callgrind run that has not ended. */
gboolean dg_profile_is_complete (const DgProfile *profile);
