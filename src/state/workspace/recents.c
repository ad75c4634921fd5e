#include "state/workspace/recents.h"

#include "model/word-list.h"

static gboolean
is_same_history (const DgTabState *a, const DgTabState *b)
{
  if (a->project != NULL || b->project != NULL)
    return g_strcmp0 (a->project, b->project) == 0;
  if (a->history->folder != NULL)
    return g_strcmp0 (a->history->folder, b->history->folder) == 0;
  g_autoptr (GPtrArray) of_a = dg_tab_state_list_paths (a);
  g_autoptr (GPtrArray) of_b = dg_tab_state_list_paths (b);
  return dg_word_lists_equal ((GStrv) of_a->pdata, (GStrv) of_b->pdata);
}

/* Either way round. */
static gboolean
is_same_comparison (const DgInput *a, const DgInput *b)
{
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (dg_word_lists_equal (a[DG_BEFORE].paths, b[side].paths) &&
        dg_word_lists_equal (a[DG_AFTER].paths, b[dg_side_other (side)].paths))
      return TRUE;
  return FALSE;
}

static gboolean
is_half_of (const DgInput *half, const DgInput *whole)
{
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (dg_input_is_empty (&half[dg_side_other (side)]) &&
        dg_input_equal (&half[side], &whole[side]))
      return TRUE;
  return FALSE;
}

static gboolean
is_replaced_by (const DgTabState *old, gboolean is_newest, const DgTabState *tab)
{
  if (old->history != NULL || tab->history != NULL)
    return old->history != NULL && tab->history != NULL && is_same_history (old, tab);
  return is_same_comparison (old->request->inputs, tab->request->inputs) ||
         (is_newest && is_half_of (old->request->inputs, tab->request->inputs));
}

gboolean
dg_recents_add (DgWorkspace *recents, const DgTabState *tab)
{
  if (!dg_tab_state_can_reopen (tab))
    return FALSE;
  DgTabState *copy = dg_tab_state_copy (tab);
  for (guint i = recents->tabs->len; i-- > 0;)
    if (is_replaced_by (dg_workspace_get_tab (recents, i), i == 0, copy))
      g_ptr_array_remove_index (recents->tabs, i);
  g_ptr_array_insert (recents->tabs, 0, copy);
  if (recents->tabs->len > DG_MAX_RECENTS)
    g_ptr_array_set_size (recents->tabs, DG_MAX_RECENTS);
  return TRUE;
}
