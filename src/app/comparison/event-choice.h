/* Asks for one event per side. It shows itself when the sides share none. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_EVENT_CHOICE (dg_event_choice_get_type ())
G_DECLARE_FINAL_TYPE (DgEventChoice, dg_event_choice, DG, EVENT_CHOICE, AdwBin)

GtkWidget *dg_event_choice_new (DgDocument *document);
/* Shows it for a document that has a diff. */
void dg_event_choice_ask (DgEventChoice *self);
