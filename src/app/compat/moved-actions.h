/* When a widget gets another parent, GTK 4.8 disables the buttons and menu items in it whose
 * actions are also in it. */
#pragma once

#include <gtk/gtk.h>

/* Call it once @widget has its new parent. */
void dg_widget_reconnect_actions (GtkWidget *widget);
