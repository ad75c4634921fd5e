/* Recent comparisons and histories, newest first. They are stored as the tabs of a workspace. */
#pragma once

#include "state/workspace/workspace.h"

#define DG_MAX_RECENTS 10

/* Puts a copy of @tab first, in place of any entry for the same files, whatever their parts. A
 * comparison also replaces the newest entry if that is one of its sides alone. FALSE if @tab could
 * not be opened again. */
gboolean dg_recents_add (DgWorkspace *recents, const DgTabState *tab);
