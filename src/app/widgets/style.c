#include "app/widgets/style.h"

#include <adwaita.h>

#define IMPORT(path) "@import url(\"resource:///app/deltagrind/Deltagrind/" path "\");"

const DgPalette *
dg_style_get_palette (void)
{
  return dg_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

static void
load (GtkCssProvider *provider)
{
  g_autofree char *colors = dg_palette_to_css (dg_style_get_palette ());
  g_autofree char *css =
      g_strconcat (colors, IMPORT ("comparison/comparison.css"), IMPORT ("history/history.css"),
                   IMPORT ("source/source.css"), NULL);
  gtk_css_provider_load_from_data (provider, css, -1);
}

void
dg_style_install (void)
{
  static gboolean installed;
  if (installed)
    return;
  installed = TRUE;
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  load (provider);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (load),
                           provider, G_CONNECT_SWAPPED);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
dg_style_set_direction (GtkWidget *widget, DgCost delta)
{
  gtk_widget_remove_css_class (widget, "slower");
  gtk_widget_remove_css_class (widget, "faster");
  if (delta != 0)
    gtk_widget_add_css_class (widget, delta > 0 ? "slower" : "faster");
}
