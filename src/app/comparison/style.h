/* The style sheet of a comparison, with the palette's colours for the light or dark style. */
#pragma once

#include <gtk/gtk.h>

#include "model/basics.h"

/* Call it once. */
void dg_style_install (void);
/* Colours @widget's text by the sign of @delta. */
void dg_style_set_direction (GtkWidget *widget, DgCost delta);
