/* The About, Help and Keyboard Shortcuts windows. AdwDialog and its subclasses retire this, from
 * libadwaita 1.8 on. */
#pragma once

#include <gtk/gtk.h>

void dg_show_about (GtkWindow *parent);
/* Presents the object "window" of the template @name under ui/shell/. */
void dg_show_template_window (GtkWindow *parent, const char *name);
