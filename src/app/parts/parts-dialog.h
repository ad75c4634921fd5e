/* Lets the user choose what makes up each side of a comparison: its files, as repeated runs or as a
 * sum, their dumps and threads, and which samples count. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_PARTS_DIALOG (dg_parts_dialog_get_type ())
G_DECLARE_FINAL_TYPE (DgPartsDialog, dg_parts_dialog, DG, PARTS_DIALOG, AdwWindow)

/* Shows the dialog over the window of @parent. Applying it submits a new request to @document. */
void dg_parts_dialog_present (GtkWidget *parent, DgDocument *document);
