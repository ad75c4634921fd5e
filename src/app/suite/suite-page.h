/* The tab of a suite: its causes over its benchmarks. */
#pragma once

#include "app/tab/tab.h"
#include "report/format.h"

#define DG_TYPE_SUITE_PAGE (dg_suite_page_get_type ())
G_DECLARE_FINAL_TYPE (DgSuitePage, dg_suite_page, DG, SUITE_PAGE, DgTab)

DgTab *dg_suite_page_new (const DgTabState *state);
void dg_suite_page_set_folder (DgSuitePage *self, DgSide side, const char *folder);
gboolean dg_suite_page_can_export (DgSuitePage *self, DgFormat format);
/* Asks where to, and writes in a worker. */
void dg_suite_page_export (DgSuitePage *self, DgFormat format);
