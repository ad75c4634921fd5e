/* Hands pixels from cairo to GTK without copying them. */
#pragma once

#include <gtk/gtk.h>

/* @surface is an ARGB32 image that nobody draws on any more. */
GdkTexture *dg_texture_new_for_image (cairo_surface_t *surface);
