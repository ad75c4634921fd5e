#include <glib.h>
#include <locale.h>

#include "app/shell/application.h"
#include "jobs/data-folders.h"

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  dg_bind_translations ();
  g_set_application_name ("Deltagrind");
  return dg_application_run (argc, argv);
}
