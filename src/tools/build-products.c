#include "tools/build-products.h"

#include <glib/gstdio.h>
#include <string.h>

#include "model/word-list.h"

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

GString *
dg_drop_build_products (const char *folder, GStrv paths)
{
  g_autoptr (GPtrArray) dropped = g_ptr_array_new_with_free_func (g_free);
  for (GStrv path = paths; *path != NULL; path++)
    {
      /* A build at the top shares its folder with the sources, so only the mark goes. */
      const char *slash = strrchr (*path, '/');
      if (g_strv_contains (DG_WORDS ("CMakeCache.txt", "build.ninja", "CACHEDIR.TAG"),
                           slash != NULL ? slash + 1 : *path))
        g_ptr_array_add (dropped, slash != NULL ? g_strndup (*path, (gsize) (slash - *path) + 1)
                                                : g_strdup (*path));
    }

  GString *sources = g_string_new (NULL);
  for (GStrv path = paths; *path != NULL; path++)
    {
      gboolean is_product = g_str_has_suffix (*path, "/");
      for (guint i = 0; i < dropped->len && !is_product; i++)
        is_product = g_str_has_prefix (*path, dropped->pdata[i]);
      g_autofree char *absolute = g_build_filename (folder, *path, NULL);
      if (!is_product && !is_compiled (absolute))
        g_string_append_len (sources, *path, (gssize) strlen (*path) + 1);
    }
  return sources;
}

static gboolean
has_ending (GStrv paths, const char *const *endings)
{
  for (GStrv path = paths; *path != NULL; path++)
    for (const char *const *ending = endings; *ending != NULL; ending++)
      if (g_str_has_suffix (*path, *ending))
        return TRUE;
  return FALSE;
}

gboolean
dg_paths_have_makefile (GStrv paths)
{
  return has_ending (paths, DG_WORDS ("Makefile", "makefile", "Makefile.am", "Makefile.in", ".mk",
                                      ".mak", ".sh", "configure", "configure.ac"));
}

gboolean
dg_paths_have_header (GStrv paths)
{
  return has_ending (paths, DG_WORDS (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".def"));
}

gboolean
dg_paths_have_dependency_notes (GStrv paths)
{
  return has_ending (paths, DG_WORDS (".d", ".Po", ".Plo", ".ninja_deps"));
}
