/* Workspaces on disk. These functions block, and their errors name the file. */
#pragma once

#include "state/workspace/workspace.h"

/* By its name or by its first line. A pipe is not read. */
gboolean dg_path_is_workspace (const char *path);

DgWorkspace *dg_workspace_load (const char *path, GError **error);
/* Writes it whole or not at all. It refuses to replace one of its own profiles, or a workspace from
 * a newer version. */
gboolean dg_workspace_save (const DgWorkspace *workspace, const char *path, GError **error);
