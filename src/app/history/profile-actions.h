/* What the user can do with the profiles of a timeline: the action group "profiles". */
#pragma once

#include <adwaita.h>

#include "app/history/timeline.h"

/* Inserts the group into @overlay, which also shows its dialogs and toasts. */
void dg_profile_actions_install (AdwToastOverlay *overlay, DgTimeline *timeline);

/* Moves the selected entry. */
void dg_timeline_move_entry (DgTimeline *timeline, guint32 to);
