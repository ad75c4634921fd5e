/* The top of the sidebar: the change, both totals with their files, and the warnings. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_TOTALS (dg_totals_get_type ())
G_DECLARE_FINAL_TYPE (DgTotals, dg_totals, DG, TOTALS, GtkBox)

GtkWidget *dg_totals_new (DgDocument *document);
