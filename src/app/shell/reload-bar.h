/* Appears when a document's files have changed on disk, and offers to read them again. */
#pragma once

#include <adwaita.h>

#include "app/comparison/document.h"

#define DG_TYPE_RELOAD_BAR (dg_reload_bar_get_type ())
G_DECLARE_FINAL_TYPE (DgReloadBar, dg_reload_bar, DG, RELOAD_BAR, AdwBin)

GtkWidget *dg_reload_bar_new (DgDocument *document);
/* As its Reload button does. */
void dg_reload_bar_reload (DgReloadBar *self);
