/* Menus that every tab shares. GTK 4.8 leaks the items of a <menu> each time that it builds one, so
 * a template that is built for each tab must not hold any. */
#pragma once

#include <gtk/gtk.h>

/* "AREA/ID" is the menu ID of ui/AREA/menus.ui. It lives for good. */
GMenuModel *dg_shared_menu_get (const char *name);
/* The same, as the closure of a template's <binding>. */
GMenuModel *dg_shared_menu_ref (GObject *owner, const char *name);
/* Gives @button that menu when it is first opened, since a menu takes long to build. @name is not
 * copied. */
void dg_shared_menu_attach (GtkMenuButton *button, const char *name);
/* Keeps the popover: GTK 4.8 can crash if one goes away that the pointer was last seen in. */
void dg_menu_button_renew (GtkMenuButton *button, GMenuModel *menu);
