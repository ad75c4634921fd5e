/* What the user can do with the profiles of a series: the action group "profiles". */
#pragma once

#include <adwaita.h>

#include "app/history/series.h"

/* Inserts the group into @overlay, which also shows its dialogs and toasts. */
void dg_profile_actions_install (AdwToastOverlay *overlay, DgSeries *series);

/* Moves the selected entry. */
void dg_series_move_entry (DgSeries *series, guint32 to);
/* Appends those of @paths that are no entries yet. */
void dg_series_add_paths (DgSeries *series, const char *const *paths);
