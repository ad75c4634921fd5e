/* What outlives the program without being asked for: recent comparisons and the last tabs. Each is
 * a workspace file in the user's state folder. */
#pragma once

#include "state/workspace/workspace.h"

/* Returns the tabs that are open now. */
typedef DgWorkspace *(*DgCollectTabsFunc) (gpointer data);

/* Both touch the disk: call them while there is no window. */
void dg_session_begin (DgCollectTabsFunc collect_tabs, gpointer data);
void dg_session_end (void);

const DgWorkspace *dg_session_get_recents (void);
/* An item for each of them, with the action "win.open-recent". Its signal tells when they change.
 */
GMenuModel *dg_session_get_recents_menu (void);
void dg_session_add_recent (const DgTabState *tab);
void dg_session_clear_recents (void);

/* The tabs of the run before this one. */
const DgWorkspace *dg_session_get_last_tabs (void);
/* Stores the open tabs for the next run, unless there are none. */
void dg_session_note_tabs (void);
/* The same a moment later, so that a crash loses little. */
void dg_session_note_tabs_soon (void);
