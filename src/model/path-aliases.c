#include "model/path-aliases.h"

#include "model/hash.h"

/* How many of a path's last components are compared. */
#define MOST_COMPONENTS 16U

typedef enum
{
  OBJECTS,
  FILES,
} PathKind;

/* Per string. One that nothing uses does not count, as an exported diff would not keep it. */
static guint8 *
mark_paths (const DgProfile *profile, PathKind kind)
{
  guint8 *is_path = g_new0 (guint8, dg_string_pool_get_size (profile->strings));
  for (DgId id = 0; id < profile->n_symbols; id++)
    is_path[kind == OBJECTS ? profile->symbols[id].object : profile->symbols[id].file] = TRUE;
  for (DgId id = 0; kind == FILES && id < profile->n_lines; id++)
    is_path[profile->lines[id].file] = TRUE;
  return is_path;
}

/* The ids of the paths that @profile has and @other lacks. */
static GArray *
collect_own_paths (const DgProfile *profile, const DgProfile *other, PathKind kind)
{
  g_autofree guint8 *is_path = mark_paths (profile, kind);
  g_autofree guint8 *is_others_path = mark_paths (other, kind);
  GArray *paths = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId id = 0; id < dg_string_pool_get_size (profile->strings); id++)
    {
      const char *path = dg_profile_string (profile, id);
      if (!is_path[id] || dg_name_is_unknown (path))
        continue;
      const DgId same = dg_string_pool_find (other->strings, path,
                                             dg_string_pool_get_length (profile->strings, id));
      if (same == DG_NO_ID || !is_others_path[same])
        g_array_append_val (paths, id);
    }
  return paths;
}

/* Fills @endings with the base name, then ever more of the path. Returns how many there are. */
static guint
list_endings (const DgProfile *profile, DgId id, const char **endings)
{
  const char *path = dg_profile_string (profile, id);
  guint n = 0;
  for (gsize i = dg_string_pool_get_length (profile->strings, id); i-- > 0 && n < MOST_COMPONENTS;)
    if (i == 0 || path[i - 1] == '/' || path[i - 1] == '\\')
      endings[n++] = path + i;
  return n;
}

/* From each ending to the path that has it, or to DG_NO_ID where several do. */
static GHashTable *
index_endings (const DgProfile *profile, const GArray *paths)
{
  GHashTable *index = g_hash_table_new (dg_hash_text, g_str_equal);
  for (guint i = 0; i < paths->len; i++)
    {
      const DgId id = g_array_index (paths, DgId, i);
      const char *endings[MOST_COMPONENTS];
      for (guint n = list_endings (profile, id, endings); n-- > 0;)
        g_hash_table_insert (
            index, (gpointer) endings[n],
            GUINT_TO_POINTER (g_hash_table_contains (index, endings[n]) ? DG_NO_ID : id));
    }
  return index;
}

/* Two paths are one if they, and no others, share an ending. Returns whether any are. */
static gboolean
pair_paths (const DgProfile *profile, const DgProfile *first, PathKind kind, DgId *aliases)
{
  g_autoptr (GArray) paths = collect_own_paths (profile, first, kind);
  g_autoptr (GArray) first_paths = collect_own_paths (first, profile, kind);
  g_autoptr (GHashTable) index = index_endings (profile, paths);
  g_autoptr (GHashTable) first_index = index_endings (first, first_paths);
  gboolean has_paired = FALSE;
  for (guint i = 0; i < paths->len; i++)
    {
      const DgId id = g_array_index (paths, DgId, i);
      const char *endings[MOST_COMPONENTS];
      for (guint n = list_endings (profile, id, endings); n-- > 0 && aliases[id] == DG_NO_ID;)
        {
          gpointer alias;
          if (g_hash_table_lookup_extended (first_index, endings[n], NULL, &alias) &&
              GPOINTER_TO_UINT (g_hash_table_lookup (index, endings[n])) == id)
            aliases[id] = GPOINTER_TO_UINT (alias);
        }
      has_paired |= aliases[id] != DG_NO_ID;
    }
  return has_paired;
}

DgId *
dg_path_aliases_new (const DgProfile *profile, const DgProfile *first, gboolean is_same_program)
{
  const guint32 n_strings = dg_string_pool_get_size (profile->strings);
  DgId *aliases = g_new (DgId, n_strings);
  for (DgId id = 0; id < n_strings; id++)
    aliases[id] = DG_NO_ID;
  if (profile != first && (pair_paths (profile, first, OBJECTS, aliases) || is_same_program))
    pair_paths (profile, first, FILES, aliases);
  return aliases;
}
