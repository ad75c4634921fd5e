#include "app/compat/shared-menu.h"

#include <string.h>

GMenuModel *
dg_shared_menu_get (const char *name)
{
  static GData *builders;
  const char *slash = strchr (name, '/');
  g_autofree char *resource =
      g_strdup_printf ("/app/deltagrind/Deltagrind/%.*s/menus.ui", (int) (slash - name), name);
  if (g_datalist_get_data (&builders, resource) == NULL)
    g_datalist_set_data (&builders, resource, gtk_builder_new_from_resource (resource));
  return G_MENU_MODEL (
      gtk_builder_get_object (g_datalist_get_data (&builders, resource), slash + 1));
}

GMenuModel *
dg_shared_menu_ref (GObject *owner G_GNUC_UNUSED, const char *name)
{
  return g_object_ref (dg_shared_menu_get (name));
}

static void
fill_menu (GtkMenuButton *button, gpointer name)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, dg_shared_menu_get (name));
}

void
dg_shared_menu_attach (GtkMenuButton *button, const char *name)
{
  gtk_menu_button_set_create_popup_func (button, fill_menu, (gpointer) name, NULL);
}

void
dg_menu_button_renew (GtkMenuButton *button, GMenuModel *menu)
{
  GtkPopover *popover = gtk_menu_button_get_popover (button);
  if (popover != NULL)
    gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (popover), menu);
  else
    gtk_menu_button_set_menu_model (button, menu);
}
