/* From zero to a diff: asks for two commands, runs them under a profiler and shows how that goes.
 */
#pragma once

#include <adwaita.h>

#include "state/request.h"

#define DG_TYPE_RECORD_DIALOG (dg_record_dialog_get_type ())
G_DECLARE_FINAL_TYPE (DgRecordDialog, dg_record_dialog, DG, RECORD_DIALOG, AdwWindow)

/* @request is borrowed. */
typedef void (*DgRecordedFunc) (GtkWindow *parent, const DgRequest *request);

/* Opens over @parent, which stays usable, or raises the dialog that it has. @func runs once all
 * profiles are there. Closing either window stops the programs. */
void dg_record_dialog_present (GtkWindow *parent, DgRecordedFunc func);
