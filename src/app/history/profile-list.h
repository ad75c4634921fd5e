/* The profiles of a timeline in their order, with the buttons and menus of profile-actions.h. */
#pragma once

#include <adwaita.h>

#include "app/history/timeline.h"

#define DG_TYPE_PROFILE_LIST (dg_profile_list_get_type ())
G_DECLARE_FINAL_TYPE (DgProfileList, dg_profile_list, DG, PROFILE_LIST, AdwBin)

/* Once. */
void dg_profile_list_set_timeline (DgProfileList *self, DgTimeline *timeline);
