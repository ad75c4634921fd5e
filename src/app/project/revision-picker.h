/* A button that shows a git revision, and offers the branches, tags and recent commits.
 *
 * Signals:
 *   changed ()   the user chose another */
#pragma once

#include <adwaita.h>

#define DG_TYPE_REVISION_PICKER (dg_revision_picker_get_type ())
G_DECLARE_FINAL_TYPE (DgRevisionPicker, dg_revision_picker, DG, REVISION_PICKER, AdwBin)

/* Once. It offers the working tree only if it starts with that. */
void dg_revision_picker_setup (DgRevisionPicker *self, const char *folder, const char *revision);
/* As it was chosen or typed. NULL is the working tree. */
const char *dg_revision_picker_get_revision (DgRevisionPicker *self);
