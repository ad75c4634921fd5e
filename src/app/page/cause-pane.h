/* The Cause view: the current finding's edit with its costs and commit, its facts and its path. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_CAUSE_PANE (dg_cause_pane_get_type ())
G_DECLARE_FINAL_TYPE (DgCausePane, dg_cause_pane, DG, CAUSE_PANE, AdwBin)

GtkWidget *dg_cause_pane_new (DgDocument *document);
