/* The selected function: why it was paired, its callers and its callees. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_CALL_PANE (dg_call_pane_get_type ())
G_DECLARE_FINAL_TYPE (DgCallPane, dg_call_pane, DG, CALL_PANE, GtkBox)

GtkWidget *dg_call_pane_new (DgDocument *document);
