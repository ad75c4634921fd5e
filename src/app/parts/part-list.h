/* The dumps and threads of a profile, with a check box each.
 *
 * Signals:
 *   changed ()   the user chose other parts */
#pragma once

#include <adwaita.h>

#include "readers/read-options.h"

#define DG_TYPE_PART_LIST (dg_part_list_get_type ())
G_DECLARE_FINAL_TYPE (DgPartList, dg_part_list, DG, PART_LIST, AdwBin)

/* Checks the parts that @filter takes. Costs are in @event, or in the first one if @profile lacks
 * it. */
void dg_part_list_show_profile (DgPartList *self, const DgProfile *profile,
                                const DgReadFilter *filter, const char *event);
/* Shows plain text in place of the parts. */
void dg_part_list_show_message (DgPartList *self, const char *message);

/* Whether parts are shown and none of them is checked. */
gboolean dg_part_list_is_none_chosen (DgPartList *self);
/* Replaces the parts of @filter with those that are checked. */
void dg_part_list_fill_filter (DgPartList *self, DgReadFilter *filter);
