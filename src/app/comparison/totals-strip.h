/* The top line of a comparison: both totals, their difference, and the warnings. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_TOTALS_STRIP (dg_totals_strip_get_type ())
G_DECLARE_FINAL_TYPE (DgTotalsStrip, dg_totals_strip, DG, TOTALS_STRIP, GtkBox)

GtkWidget *dg_totals_strip_new (DgDocument *document);
