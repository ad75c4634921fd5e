#include "app/comparison/style.h"

#include <adwaita.h>

#include "render/style/palette.h"

static void
load (GtkCssProvider *provider)
{
  const DgPalette *palette = dg_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  g_autofree char *colors = dg_palette_to_css (palette);
  g_autofree char *css = g_strconcat (colors, "@import url(\"resource:///app/deltagrind/Deltagrind/comparison/comparison.css\");", NULL);
  gtk_css_provider_load_from_data (provider, css, -1);
}

void
dg_style_install (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  load (provider);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (load), provider, G_CONNECT_SWAPPED);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (provider), GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
dg_style_set_direction (GtkWidget *widget, DgCost delta)
{
  gtk_widget_remove_css_class (widget, "slower");
  gtk_widget_remove_css_class (widget, "faster");
  if (delta != 0)
    gtk_widget_add_css_class (widget, delta > 0 ? "slower" : "faster");
}
