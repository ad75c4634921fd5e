/* The content of a comparison tab: a sidebar with the totals, the findings and the selected
 * function, and the views. It shows progress and Cancel by itself, and asks for events when the
 * sides share none. Reporting a failed request is left to its window. */
#pragma once

#include "app/page/view-area.h"

#define DG_TYPE_COMPARISON_PAGE (dg_comparison_page_get_type ())
G_DECLARE_FINAL_TYPE (DgComparisonPage, dg_comparison_page, DG, COMPARISON_PAGE, AdwBin)

GtkWidget *dg_comparison_page_new (DgDocument *document);
DgDocument *dg_comparison_page_get_document (DgComparisonPage *self);
DgViewArea *dg_comparison_page_get_views (DgComparisonPage *self);
