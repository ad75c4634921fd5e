/* The profiles of a series in their order, with the buttons and menus of profile-actions.h. */
#pragma once

#include <adwaita.h>

#include "app/history/series.h"

#define DG_TYPE_PROFILE_LIST (dg_profile_list_get_type ())
G_DECLARE_FINAL_TYPE (DgProfileList, dg_profile_list, DG, PROFILE_LIST, AdwBin)

/* Once. */
void dg_profile_list_set_series (DgProfileList *self, DgSeries *series);
