#include "tools/build-products.h"

#include <glib/gstdio.h>
#include <string.h>

static gboolean
is_compiled (const char *path)
{
  char start[8] = "";
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  if (file == NULL)
    return FALSE;
  const gboolean is_whole = fread (start, sizeof start, 1, file) == 1;
  fclose (file);
  return is_whole && (memcmp (start, "\177ELF", 4) == 0 || memcmp (start, "!<arch>\n", 8) == 0);
}

static gboolean
marks_build_folder (const char *name)
{
  return g_strv_contains (
      (const char *const[]){ "CMakeCache.txt", "build.ninja", "CACHEDIR.TAG", NULL }, name);
}

GString *
dg_drop_build_products (const char *folder, GBytes *paths)
{
  gsize size = 0;
  const char *list = g_bytes_get_data (paths, &size);
  g_autoptr (GPtrArray) dropped = g_ptr_array_new_with_free_func (g_free);
  for (const char *path = list; path < list + size; path += strlen (path) + 1)
    {
      /* A build at the top shares its folder with the sources, so only the mark goes. */
      const char *slash = strrchr (path, '/');
      if (marks_build_folder (slash != NULL ? slash + 1 : path))
        g_ptr_array_add (dropped, slash != NULL ? g_strndup (path, (gsize) (slash - path) + 1)
                                                : g_strdup (path));
    }

  GString *sources = g_string_new (NULL);
  for (const char *path = list; path < list + size; path += strlen (path) + 1)
    {
      gboolean is_product = g_str_has_suffix (path, "/");
      for (guint i = 0; i < dropped->len && !is_product; i++)
        is_product = g_str_has_prefix (path, dropped->pdata[i]);
      g_autofree char *absolute = g_build_filename (folder, path, NULL);
      if (!is_product && !is_compiled (absolute))
        g_string_append_len (sources, path, (gssize) strlen (path) + 1);
    }
  return sources;
}

static gboolean
has_ending (GBytes *paths, const char *const *endings)
{
  gsize size = 0;
  const char *list = g_bytes_get_data (paths, &size);
  for (const char *path = list; path < list + size; path += strlen (path) + 1)
    for (const char *const *ending = endings; *ending != NULL; ending++)
      if (g_str_has_suffix (path, *ending))
        return TRUE;
  return FALSE;
}

gboolean
dg_paths_have_makefile (GBytes *paths)
{
  return has_ending (paths, (const char *const[]){ "Makefile", "makefile", "Makefile.am",
                                                   "Makefile.in", ".mk", ".mak", ".sh", "configure",
                                                   "configure.ac", NULL });
}

gboolean
dg_paths_have_header (GBytes *paths)
{
  return has_ending (paths, (const char *const[]){ ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl",
                                                   ".ipp", ".def", NULL });
}

gboolean
dg_paths_have_dependency_notes (GBytes *paths)
{
  return has_ending (paths, (const char *const[]){ ".d", ".Po", ".Plo", ".ninja_deps", NULL });
}
