/* One side of the totals strip: its file and its total, or a button that asks for a file. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_TOTALS_SIDE (dg_totals_side_get_type ())
G_DECLARE_FINAL_TYPE (DgTotalsSide, dg_totals_side, DG, TOTALS_SIDE, GtkBox)

/* @document has a diff. */
void dg_totals_side_show (DgTotalsSide *self, DgDocument *document, DgSide side);
