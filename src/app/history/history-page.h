/* A History tab: the profiles, a chart across them and a table of functions. It loads in the
 * background, shows its own errors, and watches its files and folder. */
#pragma once

#include "app/history/timeline.h"
#include "app/tab/tab.h"

#define DG_TYPE_HISTORY_PAGE (dg_history_page_get_type ())
G_DECLARE_FINAL_TYPE (DgHistoryPage, dg_history_page, DG, HISTORY_PAGE, DgTab)

/* Copies @state. */
DgTab *dg_history_page_new (const DgHistoryState *state);
DgTimeline *dg_history_page_get_timeline (DgHistoryPage *self);
