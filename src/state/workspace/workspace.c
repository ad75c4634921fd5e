#include "state/workspace/workspace.h"

GQuark
dg_workspace_error_quark (void)
{
  return g_quark_from_static_string ("dg-workspace-error");
}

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
