#include "app/compat/info-windows.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "config.h"

void
dg_show_about (GtkWindow *parent)
{
  g_autofree char *versions = g_strdup_printf (
      "Deltagrind %s\nGTK %u.%u.%u\nlibadwaita %u.%u.%u\nGLib %u.%u.%u\n", DG_VERSION,
      gtk_get_major_version (), gtk_get_minor_version (), gtk_get_micro_version (),
      adw_get_major_version (), adw_get_minor_version (), adw_get_micro_version (),
      glib_major_version, glib_minor_version, glib_micro_version);
  AdwAboutWindow *about = ADW_ABOUT_WINDOW (adw_about_window_new ());
  adw_about_window_set_application_name (about, "Deltagrind");
  adw_about_window_set_application_icon (about, DG_APP_ID);
  adw_about_window_set_version (about, DG_VERSION);
  adw_about_window_set_developer_name (about, _ ("Find out why one run is slower"));
  adw_about_window_set_license_type (about, GTK_LICENSE_MIT_X11);
  adw_about_window_set_debug_info (about, versions);
  gtk_window_set_title (GTK_WINDOW (about), _ ("About Deltagrind"));
  gtk_window_set_transient_for (GTK_WINDOW (about), parent);
  gtk_window_present (GTK_WINDOW (about));
}

void
dg_show_template_window (GtkWindow *parent, const char *name)
{
  g_autofree char *path = g_strconcat ("/app/deltagrind/Deltagrind/shell/", name, NULL);
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (path);
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  gtk_window_set_transient_for (window, parent);
  gtk_window_set_destroy_with_parent (window, TRUE);
  gtk_window_present (window);
}
