/* The heading of one side's code. It says where the text is from, and opens the choice of a folder
 * or a git revision.
 *
 * Signals:
 *   chosen (const DgSourceLocation *) */
#pragma once

#include <adwaita.h>

#include "analysis/source/annotated-file.h"
#include "state/source-locations.h"

#define DG_TYPE_LOCATION_BUTTON (dg_location_button_get_type ())
G_DECLARE_FINAL_TYPE (DgLocationButton, dg_location_button, DG, LOCATION_BUTTON, AdwBin)

/* @side_name is "Before" or "After", translated, or NULL for a profile alone. */
void dg_location_button_show (DgLocationButton *self, const char *side_name, const DgFileSide *file,
                              const DgSourceLocation *location);
void dg_location_button_popup (DgLocationButton *self);
