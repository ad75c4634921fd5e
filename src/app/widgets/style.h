/* The style sheets of the tabs, with the palette's colours for the light or dark style. */
#pragma once

#include <gtk/gtk.h>

#include "render/style/palette.h"

/* For the style that is on now. */
const DgPalette *dg_style_get_palette (void);
/* Only the first call does anything. */
void dg_style_install (void);
/* Colours @widget's text by the sign of @delta. */
void dg_style_set_direction (GtkWidget *widget, DgCost delta);
