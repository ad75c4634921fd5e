/* A tab that holds a comparison. While it has none to show, it asks for the files. */
#pragma once

#include "app/comparison/document.h"
#include "app/tab/tab.h"

#define DG_TYPE_COMPARISON_TAB (dg_comparison_tab_get_type ())
G_DECLARE_FINAL_TYPE (DgComparisonTab, dg_comparison_tab, DG, COMPARISON_TAB, DgTab)

/* @state is NULL for a blank tab. */
DgTab *dg_comparison_tab_new (const DgTabState *state);
DgDocument *dg_comparison_tab_get_document (DgComparisonTab *self);

/* Makes @paths the runs of @side, and keeps the other side. */
void dg_comparison_tab_set_side (DgComparisonTab *self, DgSide side, const char *const *paths);
/* Whether it shows one profile alone; @side is then the one that is empty. */
gboolean dg_comparison_tab_is_waiting (DgComparisonTab *self, DgSide *side);
