#include "app/settings/data-folders.h"

#include "config.h"

/* NULL for an installed program. */
static char *
find_built_data (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  if (program == NULL)
    return NULL;
  g_autofree char *data = g_canonicalize_filename ("../../../data", program);
  g_autofree char *mark = g_build_filename (data, "..", "meson-info", NULL);
  return g_file_test (mark, G_FILE_TEST_IS_DIR) ? g_steal_pointer (&data) : NULL;
}

char *
dg_find_schema_folder (void)
{
  char *built = find_built_data ();
  return built != NULL ? built : g_strdup (DG_SCHEMADIR);
}

char *
dg_find_example_folder (void)
{
  g_autofree char *built = find_built_data ();
  return g_build_filename (built != NULL ? built : DG_PKGDATADIR, "example", NULL);
}
