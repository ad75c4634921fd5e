#include <glib/gi18n-lib.h>
#include <locale.h>

#include "app/shell/application.h"
#include "config.h"

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, DG_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_application_name ("Deltagrind");

  g_autoptr (GApplication) app = dg_application_new ();
  return g_application_run (app, argc, argv);
}
