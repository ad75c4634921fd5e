#include "analysis/row-roles.h"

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

/* Valgrind gives an inlined frame as "push_back (stl_vector.h:1294)", and neither the name nor the
 * file says whose it is. It is the user's if the file has other functions, and all are the user's.
 * Otherwise its caller answers for it, which is at worst less precise. */
static void
judge_bare_frames (const DgComparison *comparison, guint8 *roles)
{
  g_autoptr (GHashTable) own_files = g_hash_table_new (dg_hash_text, g_str_equal);
  g_autoptr (GHashTable) other_files = g_hash_table_new (dg_hash_text, g_str_equal);
  for (DgId id = 0; id < comparison->n_rows; id++)
    {
      const DgRow *row = &comparison->rows[id];
      if (roles[id] == DG_ROLE_PROGRAM && dg_recorded_path_is_foreign (row->file))
        roles[id] = DG_ROLE_LIBRARY;
      if (roles[id] != DG_ROLE_START && !is_bare (dg_row_get_full_name (row)))
        g_hash_table_add (roles[id] == DG_ROLE_PROGRAM ? own_files : other_files,
                          (gpointer) row->file);
    }
  /* In C, all names are bare, and the library has no templates. */
  if (g_hash_table_size (own_files) + g_hash_table_size (other_files) == 0)
    return;
  for (DgId id = 0; id < comparison->n_rows; id++)
    {
      const DgRow *row = &comparison->rows[id];
      if (roles[id] == DG_ROLE_PROGRAM && !g_path_is_absolute (row->file) &&
          can_be_inlined_from (row->file) && is_bare (dg_row_get_full_name (row)) &&
          (!g_hash_table_contains (own_files, row->file) ||
           g_hash_table_contains (other_files, row->file)))
        roles[id] = DG_ROLE_LIBRARY;
    }
}

guint8 *
dg_row_roles_new (const DgComparison *comparison)
{
  guint8 *roles = g_new0 (guint8, (gsize) comparison->n_rows + 1);
  DgRole of_place = DG_ROLE_PROGRAM;
  for (DgId id = 0; id < comparison->n_rows; id++)
    {
      const DgRow *row = &comparison->rows[id];
      if (id == 0 || row->object != row[-1].object ||
          (row->object[0] == '\0' && row->file != row[-1].file))
        of_place = dg_role_of_place (row->file, row->object);
      DgRole role = DG_ROLE_PROGRAM;
      /* A name on either side is enough: the other may be stripped. */
      for (DgSide side = 0; side < DG_N_SIDES && role == DG_ROLE_PROGRAM; side++)
        if (row->present[side] &&
            (side == DG_BEFORE || row->full_name[side] != row->full_name[DG_BEFORE]))
          role = dg_role_of_function (row->full_name[side], row->file, row->object, of_place);
      /* Debug information says where an inlined function is defined. The file of a real one is only
       * that of its first instruction, which may be a library's. */
      if (role == DG_ROLE_PROGRAM && dg_comparison_is_inlined (comparison, id) &&
          !dg_comparison_is_real (comparison, id) && dg_recorded_path_is_foreign (row->file))
        role = DG_ROLE_LIBRARY;
      roles[id] = (guint8) role;
    }
  if (dg_comparison_get_profile (comparison, DG_AFTER)->traits->has_bare_frames)
    judge_bare_frames (comparison, roles);
  return roles;
}
