/* One side of the Parts dialog: it edits a DgInput.
 *
 * Signals:
 *   changed ()   the input did, or whether it is valid */
#pragma once

#include <adwaita.h>

#include "model/side.h"
#include "state/request.h"

#define DG_TYPE_SIDE_EDITOR (dg_side_editor_get_type ())
G_DECLARE_FINAL_TYPE (DgSideEditor, dg_side_editor, DG, SIDE_EDITOR, AdwBin)

/* Borrows all that it points to. */
typedef struct
{
  /* Plain text. */
  const char *title;
  const DgInput *input;
  /* What was read from it, and the event for the costs of parts. Either may be NULL. */
  const DgProfile *profile;
  const char *event;
} DgEditedSide;

/* Once. A button called @copy_label takes the input of @other, unless that is NULL. */
void dg_side_editor_show (DgSideEditor *self, const DgEditedSide *side, DgSideEditor *other,
                          const char *copy_label);
const DgInput *dg_side_editor_get_input (DgSideEditor *self);
/* FALSE while no part is chosen. */
gboolean dg_side_editor_is_valid (DgSideEditor *self);
