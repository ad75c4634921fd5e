/* The way from the top of a tree to the node that a canvas is zoomed into. */
#pragma once

#include <gtk/gtk.h>

#include "layout/views/scene.h"

/* Fills @box with buttons for the action "canvas.root", and hides it at the top. */
void dg_breadcrumbs_update (GtkBox *box, const DgScene *scene);
