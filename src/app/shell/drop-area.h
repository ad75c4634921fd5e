/* Takes files that are dropped on its child. During a drag it shows which side they would become.
 *
 * Signals:
 *   dropped (const char *const *, DgSide)   local paths, and the half that they fell on */
#pragma once

#include <adwaita.h>

#define DG_TYPE_DROP_AREA (dg_drop_area_get_type ())
G_DECLARE_FINAL_TYPE (DgDropArea, dg_drop_area, DG, DROP_AREA, AdwBin)

/* The widget that the zones are drawn over. */
void dg_drop_area_set_content (DgDropArea *self, GtkWidget *content);
/* Shows one zone for a history, and not one for each side. */
void dg_drop_area_set_history (DgDropArea *self, gboolean is_history);
