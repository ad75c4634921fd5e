/* Shows how far a document's request is, and lets the user cancel it. For an overlay. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_LOAD_PROGRESS (dg_load_progress_get_type ())
G_DECLARE_FINAL_TYPE (DgLoadProgress, dg_load_progress, DG, LOAD_PROGRESS, AdwBin)

GtkWidget *dg_load_progress_new (DgDocument *document);
