#include "app/compat/moved-actions.h"

void
dg_widget_reconnect_actions (GtkWidget *widget)
{
  if (GTK_IS_POPOVER_MENU (widget))
    {
      g_autoptr (GMenuModel) menu = NULL;
      g_object_get (widget, "menu-model", &menu, NULL);
      gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (widget), NULL);
      gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (widget), menu);
      return;
    }
  if (GTK_IS_ACTIONABLE (widget) &&
      gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)) != NULL)
    {
      g_autofree char *name = g_strdup (gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), NULL);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), name);
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    dg_widget_reconnect_actions (child);
}
