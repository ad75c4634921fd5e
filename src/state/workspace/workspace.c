#include "state/workspace/workspace.h"

G_DEFINE_QUARK (dg_workspace_error, dg_workspace_error)

DgWorkspace *
dg_workspace_new (void)
{
  DgWorkspace *workspace = g_new0 (DgWorkspace, 1);
  workspace->tabs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_tab_state_free);
  return workspace;
}

void
dg_workspace_free (DgWorkspace *workspace)
{
  g_ptr_array_unref (workspace->tabs);
  g_free (workspace->path);
  g_free (workspace->checksum);
  g_free (workspace);
}
