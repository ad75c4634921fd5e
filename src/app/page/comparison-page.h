/* The content of a comparison tab: totals, findings, the function tables, the views, and callers
 * and callees. It shows progress and Cancel by itself, and asks for events when the sides share
 * none. Reporting a failed request is left to its window.
 *
 * Its property "view" names the visible view: "treemap", "graph", "flame" or "source". */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_COMPARISON_PAGE (dg_comparison_page_get_type ())
G_DECLARE_FINAL_TYPE (DgComparisonPage, dg_comparison_page, DG, COMPARISON_PAGE, AdwBin)

GtkWidget *dg_comparison_page_new (DgDocument *document);
DgDocument *dg_comparison_page_get_document (DgComparisonPage *self);

const char *dg_comparison_page_get_view (DgComparisonPage *self);
/* An unknown name, or NULL, changes nothing. */
void dg_comparison_page_set_view (DgComparisonPage *self, const char *name);
/* The pane of that view, or NULL for an unknown name. */
GtkWidget *dg_comparison_page_get_pane (DgComparisonPage *self, const char *name);

void dg_comparison_page_start_search (DgComparisonPage *self);
