/* For widgets that draw their own cells, in the palette's colours. */
#pragma once

#include <gtk/gtk.h>

#include "layout/views/geometry.h"
#include "render/style/palette.h"

GdkRGBA dg_color_to_rgba (DgColor color);
graphene_rect_t dg_rect_to_graphene (DgRect rect);

void dg_snapshot_fill (GtkSnapshot *snapshot, DgColor color, DgRect rect);
/* @x and @y are the top left corner. */
void dg_snapshot_text (GtkSnapshot *snapshot, PangoLayout *text, DgColor color, int x, int y);

/* An empty line in @widget's font times @scale. It runs left to right, and its digits line up. */
PangoLayout *dg_cell_text_new (GtkWidget *widget, double scale);
/* Sets the text, and returns its width in pixels. */
int dg_cell_text_measure (PangoLayout *text, const char *string);
