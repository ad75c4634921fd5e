/* A tab without a comparison: a zone for each side's file, and the recent comparisons. */
#pragma once

#include <adwaita.h>

#include "state/request.h"

#define DG_TYPE_START_PAGE (dg_start_page_get_type ())
G_DECLARE_FINAL_TYPE (DgStartPage, dg_start_page, DG, START_PAGE, AdwBin)

/* Says why @request gave nothing, and offers to change it. @error is NULL if it was cancelled. */
void dg_start_page_show_problem (DgStartPage *self, const DgRequest *request, const GError *error);
