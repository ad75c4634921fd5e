#include "analysis/matching/bare-frames.h"

#include <string.h>

#include "analysis/matching/code-role.h"
#include "model/hash.h"
#include "model/recorded-path.h"

/* Without the namespace or the parameters that a C++ or Rust symbol has. */
static gboolean
is_bare (const char *name)
{
  if (g_str_equal (name, "operator()"))
    return TRUE;
  const gsize length = strcspn (name, "<:");
  return length > 0 && name[length] != ':' && !g_str_has_suffix (name, ")") &&
         !g_str_has_suffix (name, " const");
}

/* Whether code from such a file is compiled into other people's programs. */
static gboolean
can_be_inlined_from (const char *file)
{
  const char *extension = strrchr (dg_recorded_path_get_name (file), '.');
  return extension == NULL ? !dg_name_is_unknown (file)
                           : extension[1] == 'h' || g_str_equal (extension, ".tcc") ||
                                 g_str_equal (extension, ".rs");
}

void
dg_bare_frames_judge (const DgRow *rows, guint32 n_rows, guint8 *roles)
{
  g_autoptr (GHashTable) own_files = g_hash_table_new (dg_hash_text, g_str_equal);
  g_autoptr (GHashTable) other_files = g_hash_table_new (dg_hash_text, g_str_equal);
  for (DgId id = 0; id < n_rows; id++)
    {
      const DgRow *row = &rows[id];
      if (roles[id] == DG_ROLE_PROGRAM && dg_recorded_path_is_foreign (row->file))
        roles[id] = DG_ROLE_LIBRARY;
      if (roles[id] != DG_ROLE_START && !is_bare (dg_row_get_full_name (row)))
        g_hash_table_add (roles[id] == DG_ROLE_PROGRAM ? own_files : other_files,
                          (gpointer) row->file);
    }
  /* In C, all names are bare, and the library has no templates. */
  if (g_hash_table_size (own_files) + g_hash_table_size (other_files) == 0)
    return;
  for (DgId id = 0; id < n_rows; id++)
    {
      const DgRow *row = &rows[id];
      if (roles[id] == DG_ROLE_PROGRAM && !g_path_is_absolute (row->file) &&
          can_be_inlined_from (row->file) && is_bare (dg_row_get_full_name (row)) &&
          (!g_hash_table_contains (own_files, row->file) ||
           g_hash_table_contains (other_files, row->file)))
        roles[id] = DG_ROLE_LIBRARY;
    }
}
