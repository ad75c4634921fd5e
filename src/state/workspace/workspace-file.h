/* Workspaces on disk. These functions block, and their errors name the file. */
#pragma once

#include "state/workspace/workspace.h"

/* By its name or by its first line. A pipe is not read. */
gboolean dg_path_is_workspace (const char *path);

DgWorkspace *dg_workspace_load (const char *path, GError **error);
/* Writes it to its path, whole or not at all, and renews its checksum. It refuses to replace a
 * workspace from a newer version or, if it has a checksum, a file that no longer fits that. */
gboolean dg_workspace_save (DgWorkspace *workspace, GError **error);

typedef enum
{
  /* As typed on a command line. */
  DG_PATHS_AS_GIVEN,
  /* For files that were picked or dropped together, whose order means nothing. */
  DG_PATHS_OLDEST_FIRST,
} DgPathOrder;

/* The tabs that @paths stand for: one profile, a comparison of two, a history of more or of a
 * folder, and the tabs of each workspace among them. The last of those gives the path and the
 * checksum. Only a workspace can make it fail: profiles are not read, and need not exist. */
DgWorkspace *dg_workspace_open_paths (const char *const *paths, DgPathOrder order, GError **error);
