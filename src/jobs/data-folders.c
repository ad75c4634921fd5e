#include "jobs/data-folders.h"

#include <libintl.h>

#include "config.h"

/* @built and @moved are relative to the program's folder. Each holds @mark if it is the one. */
static char *
find_folder (const char *built, const char *moved, const char *installed, const char *mark)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  const char *const candidates[] = { built, moved };
  for (gsize i = 0; program != NULL && i < G_N_ELEMENTS (candidates); i++)
    {
      g_autofree char *home = g_path_get_dirname (program);
      g_autofree char *folder = g_canonicalize_filename (candidates[i], home);
      g_autofree char *file = g_build_filename (folder, mark, NULL);
      if (g_file_test (file, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&folder);
    }
  return g_strdup (installed);
}

char *
dg_find_schema_folder (void)
{
  return find_folder ("../../data", "../share/glib-2.0/schemas", DG_SCHEMADIR, "gschemas.compiled");
}

char *
dg_find_example_folder (void)
{
  return find_folder ("../../data/example", "../share/deltagrind/example", DG_PKGDATADIR "/example",
                      "before.callgrind");
}

void
dg_bind_translations (void)
{
  g_autofree char *folder = find_folder ("../../po", "../share/locale", DG_LOCALEDIR,
                                         "de/LC_MESSAGES/" GETTEXT_PACKAGE ".mo");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
