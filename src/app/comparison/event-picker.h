/* The drop-down that chooses the event of a document, for the header bar. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_EVENT_PICKER (dg_event_picker_get_type ())
G_DECLARE_FINAL_TYPE (DgEventPicker, dg_event_picker, DG, EVENT_PICKER, AdwBin)

/* It hides while @document is NULL or has no diff. */
void dg_event_picker_set_document (DgEventPicker *self, DgDocument *document);
