#include "jobs/record/kept-binaries.h"

#include <string.h>

#include "tools/debug-info/elf-file.h"
#include "tools/files.h"

static gboolean
is_wanted (const char *path, const char *top)
{
  return g_str_has_prefix (path, top) && g_file_test (path, G_FILE_TEST_IS_REGULAR) &&
         (top[1] != '\0' || !(g_str_has_prefix (path, "/usr/") || g_str_has_prefix (path, "/lib") ||
                              g_str_has_prefix (path, "/nix/store/")));
}

static gboolean
keep (const char *path, const char *top, const char *folder, GError **error)
{
  g_autofree char *copy = g_build_filename (folder, path + strlen (top), NULL);
  return dg_path_copy_file (path, copy, error);
}

gboolean
dg_binaries_keep (const DgProfile *profile, const char *top, const char *folder, GString *paths,
                  GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  for (DgId symbol = 0; symbol < profile->n_symbols; symbol++)
    {
      const char *path = dg_profile_string (profile, profile->symbols[symbol].object);
      if (!g_hash_table_add (seen, (gpointer) path) || !is_wanted (path, top))
        continue;
      g_autoptr (DgElfFile) binary = dg_elf_file_open (path);
      g_autoptr (DgElfFile) debug =
          binary != NULL && !binary->has_dwarf ? dg_elf_file_find_debug_file (binary) : NULL;
      if (!keep (path, top, folder, error) || (debug != NULL && is_wanted (debug->path, top) &&
                                               !keep (debug->path, top, folder, error)))
        return FALSE;
      g_string_append_printf (paths, "%s\n", path);
    }
  return TRUE;
}
