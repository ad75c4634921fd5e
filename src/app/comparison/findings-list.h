/* The findings of a comparison, in the sidebar. Choosing one shows its cause. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_FINDINGS_LIST (dg_findings_list_get_type ())
G_DECLARE_FINAL_TYPE (DgFindingsList, dg_findings_list, DG, FINDINGS_LIST, AdwBin)

GtkWidget *dg_findings_list_new (DgDocument *document);
