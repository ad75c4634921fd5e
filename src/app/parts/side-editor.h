/* One side of the Parts dialog: it edits a DgInput.
 *
 * Signals:
 *   changed ()       the input did, or whether it is valid
 *   copy-wanted ()   the user asks for the files of the other side */
#pragma once

#include <adwaita.h>

#include "model/side.h"
#include "state/request.h"

#define DG_TYPE_SIDE_EDITOR (dg_side_editor_get_type ())
G_DECLARE_FINAL_TYPE (DgSideEditor, dg_side_editor, DG, SIDE_EDITOR, AdwBin)

/* Once, first. Costs are shown in @event, which may be NULL. */
void dg_side_editor_set_side (DgSideEditor *self, DgSide side, const char *event);
/* Copies @input, and reads its first file for the parts. */
void dg_side_editor_set_input (DgSideEditor *self, const DgInput *input);
/* The same for an input that cannot be read again, which is only shown. */
void dg_side_editor_set_piped_input (DgSideEditor *self, const DgInput *input);
const DgInput *dg_side_editor_get_input (DgSideEditor *self);

gboolean dg_side_editor_is_valid (DgSideEditor *self);
void dg_side_editor_allow_copy (DgSideEditor *self, gboolean allowed);
