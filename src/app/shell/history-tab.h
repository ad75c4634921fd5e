/* A tab that holds a history. */
#pragma once

#include "app/shell/tab.h"

#define DG_TYPE_HISTORY_TAB (dg_history_tab_get_type ())
G_DECLARE_FINAL_TYPE (DgHistoryTab, dg_history_tab, DG, HISTORY_TAB, DgTab)

DgTab *dg_history_tab_new (const DgHistoryState *state);
void dg_history_tab_add_paths (DgHistoryTab *self, const char *const *paths);
