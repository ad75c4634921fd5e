/* Lets the user choose what makes up the sides of a comparison, or a point of a history: its files,
 * as repeated runs or as a sum, their dumps and threads, and which samples count. */
#pragma once

#include "app/parts/side-editor.h"

#define DG_TYPE_PARTS_DIALOG (dg_parts_dialog_get_type ())
G_DECLARE_FINAL_TYPE (DgPartsDialog, dg_parts_dialog, DG, PARTS_DIALOG, AdwWindow)

/* Both arrays have an input for each side that was shown. One of the @chosen has files. */
typedef void (*DgPartsFunc) (GtkWidget *owner, const DgInput *shown, const DgInput *chosen);

/* Shows one or two @sides over the window of @owner. @func runs if the user applies it. */
void dg_parts_dialog_present (GtkWidget *owner, const DgEditedSide *sides, guint n_sides,
                              DgPartsFunc func);
