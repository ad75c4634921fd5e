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

DgWorkspace *
dg_workspace_new_for_tab (DgTabState *tab)
{
  DgWorkspace *workspace = dg_workspace_new ();
  g_ptr_array_add (workspace->tabs, tab);
  return workspace;
}

DgWorkspace *
dg_workspace_copy (const DgWorkspace *workspace)
{
  DgWorkspace *copy = dg_workspace_new ();
  for (guint i = 0; i < workspace->tabs->len; i++)
    g_ptr_array_add (copy->tabs, dg_tab_state_copy (dg_workspace_get_tab (workspace, i)));
  copy->selected = workspace->selected;
  return copy;
}

void
dg_workspace_free (DgWorkspace *workspace)
{
  g_ptr_array_unref (workspace->tabs);
  g_free (workspace);
}
