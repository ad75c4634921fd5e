#include "state/workspace/tab-state.h"

DgTabState *
dg_tab_state_new_comparison (DgRequest *request)
{
  DgTabState *tab = g_new0 (DgTabState, 1);
  tab->request = request;
  return tab;
}

DgTabState *
dg_tab_state_new_history (DgHistoryState *history)
{
  DgTabState *tab = g_new0 (DgTabState, 1);
  tab->history = history;
  return tab;
}

DgTabState *
dg_tab_state_new_of_points (DgRequest *request)
{
  DgTabState *tab = dg_tab_state_new_comparison (request);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgSourceLocation *source = &request->inputs[side].source;
      dg_source_location_set (&tab->sources.sides[side], source->folder, source->revision);
    }
  return tab;
}

DgTabState *
dg_tab_state_new_project (const char *checkout)
{
  DgTabState *tab = dg_tab_state_new_history (dg_history_state_new ());
  tab->project = g_strdup (checkout);
  return tab;
}

DgTabState *
dg_tab_state_new_suite (const char *before, const char *after)
{
  DgTabState *tab = dg_tab_state_new_comparison (dg_request_new (before, after));
  tab->is_suite = TRUE;
  return tab;
}

DgTabState *
dg_tab_state_copy (const DgTabState *tab)
{
  if (tab->project != NULL)
    return dg_tab_state_new_project (tab->project);
  if (tab->history != NULL)
    return dg_tab_state_new_history (dg_history_state_copy (tab->history));

  DgTabState *copy = dg_tab_state_new_comparison (dg_request_copy (tab->request));
  copy->is_suite = tab->is_suite;
  copy->function = g_strdup (tab->function);
  copy->view = g_strdup (tab->view);
  copy->second_view = g_strdup (tab->second_view);
  copy->search = g_strdup (tab->search);
  dg_source_locations_copy (&copy->sources, &tab->sources);
  return copy;
}

void
dg_tab_state_free (DgTabState *tab)
{
  g_clear_pointer (&tab->request, dg_request_free);
  g_clear_pointer (&tab->history, dg_history_state_free);
  g_free (tab->project);
  g_free (tab->function);
  g_free (tab->view);
  g_free (tab->second_view);
  g_free (tab->search);
  dg_source_locations_clear (&tab->sources);
  g_free (tab);
}

GPtrArray *
dg_tab_state_list_paths (const DgTabState *tab)
{
  GPtrArray *paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const DgHistoryState *history = tab->history;
  for (guint32 i = 0; i < (history != NULL ? history->entries->len : DG_N_SIDES); i++)
    {
      const DgInput *input = history != NULL ? &dg_history_state_get_entry (history, i)->input
                                             : &tab->request->inputs[i];
      for (char **path = input->paths; path != NULL && *path != NULL; path++)
        g_ptr_array_add (paths, *path);
    }
  if (history != NULL && history->folder != NULL)
    g_ptr_array_add (paths, history->folder);
  if (tab->project != NULL)
    g_ptr_array_add (paths, tab->project);
  return paths;
}

gboolean
dg_tab_state_can_reopen (const DgTabState *tab)
{
  g_autoptr (GPtrArray) paths = dg_tab_state_list_paths (tab);
  for (guint i = 0; i < paths->len; i++)
    if (dg_path_is_descriptor (paths->pdata[i]))
      return FALSE;
  return paths->len > 0;
}
