#include <adwaita.h>

#include "config.h"

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) app = adw_application_new (DG_APP_ID, G_APPLICATION_DEFAULT_FLAGS);
  return g_application_run (G_APPLICATION (app), argc, argv);
}
