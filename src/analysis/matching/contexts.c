/* Keeps Callgrind's contexts ("f'g'h") apart. Functions are paired first, and the callers in a name
 * count as their rows, so a context survives the renaming of any function in it. */
#include <string.h>

#include "analysis/matching/matcher.h"
#include "model/id-map.h"

typedef struct
{
  DgMatcher *matcher;
  const DgMatching *folded;
  GArray *rows;
  DgIdMap row_of_key;
  GString *name;
} Splitting;

/* Returns the key of @symbol's context, and leaves the name of that in splitting->name. */
static guint64
read_context (Splitting *splitting, DgSide side, const DgSymbol *symbol, DgId folded_row,
              const DgIdMap *row_of_name)
{
  const DgProfile *profile = splitting->matcher->sides[side].profile;
  const DgRow *rows = splitting->folded->rows;
  guint64 key = dg_matcher_mix_key (folded_row, 0);
  g_string_assign (splitting->name, rows[folded_row].side_name[side]);

  const char *c = dg_profile_string (profile, symbol->name) +
                  dg_string_pool_get_length (profile->strings, symbol->base_name);
  while (symbol->has_context && *c == '\'')
    {
      const char *caller = ++c;
      const gsize length = strcspn (caller, "'");
      c += length;
      if (strspn (caller, "0123456789") == length)
        continue;
      const DgId row =
          dg_id_map_get (row_of_name, dg_string_pool_find (profile->strings, caller, length));
      const gsize start = g_string_append_c (splitting->name, '\'')->len;
      if (row != DG_NO_ID)
        {
          g_string_append (splitting->name, rows[row].side_name[side]);
          key = dg_matcher_mix_key (key, dg_id_pair (1, row));
        }
      else
        {
          g_string_append_len (splitting->name, caller, (gssize) length);
          key = dg_matcher_mix_key (key, dg_match_names_get_key (splitting->matcher->names,
                                                                 splitting->name->str + start));
        }
    }
  return key;
}

/* A caller is known only by name, so namesakes share the row that sorts first by place. Which one
 * that is does not depend on the order of the symbols in either file. */
static void
index_names (const Splitting *splitting, DgSide side, DgIdMap *row_of_name)
{
  const DgProfile *profile = splitting->matcher->sides[side].profile;
  const DgRow *rows = splitting->folded->rows;
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgId row = splitting->folded->row_of_symbol[side][id];
      const DgId known = dg_id_map_add (row_of_name, profile->symbols[id].base_name, row);
      if (known == row)
        continue;
      const int order = strcmp (rows[row].object, rows[known].object);
      if (order < 0 || (order == 0 && strcmp (rows[row].file, rows[known].file) < 0))
        dg_id_map_set (row_of_name, profile->symbols[id].base_name, row);
    }
}

static void
split_side (Splitting *splitting, DgSide side)
{
  const DgProfile *profile = splitting->matcher->sides[side].profile;
  DgId *row_of_symbol = splitting->folded->row_of_symbol[side];
  g_auto (DgIdMap) row_of_name = { 0 };
  index_names (splitting, side, &row_of_name);

  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgSymbol *symbol = &profile->symbols[id];
      const DgRow *whole = &splitting->folded->rows[row_of_symbol[id]];
      const guint64 key = read_context (splitting, side, symbol, row_of_symbol[id], &row_of_name);
      row_of_symbol[id] = dg_id_map_add (&splitting->row_of_key, key, splitting->rows->len);
      if (row_of_symbol[id] == splitting->rows->len)
        {
          const DgRow part = { .side_name = { "", "" },
                               .full_name = { "", "" },
                               .scope = whole->scope,
                               .file = whole->file,
                               .object = whole->object,
                               .inlined_into = DG_NO_ID };
          g_array_append_val (splitting->rows, part);
        }

      DgRow *row = &g_array_index (splitting->rows, DgRow, row_of_symbol[id]);
      if (row->present[side])
        continue;
      row->present[side] = TRUE;
      row->name = row->side_name[side] =
          dg_match_names_keep (splitting->matcher->names, splitting->name->str);
      row->full_name[side] =
          symbol->has_context ? dg_profile_string (profile, symbol->name) : whole->full_name[side];
      if (row->present[dg_side_other (side)] || whole->pairing == DG_PAIRED_NOT)
        {
          row->pairing = whole->pairing;
          row->evidence = whole->evidence;
        }
    }
}

static gboolean
has_contexts (const DgProfile *profile)
{
  for (DgId id = 0; id < profile->n_symbols; id++)
    if (profile->symbols[id].has_context)
      return TRUE;
  return FALSE;
}

void
dg_matcher_split_contexts (DgMatcher *matcher, DgMatching *matching)
{
  if (!has_contexts (matcher->sides[DG_BEFORE].profile) &&
      !has_contexts (matcher->sides[DG_AFTER].profile))
    return;
  Splitting splitting = { .matcher = matcher,
                          .folded = matching,
                          .rows = g_array_new (FALSE, FALSE, sizeof (DgRow)),
                          .name = g_string_new (NULL) };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    split_side (&splitting, side);
  g_free (matching->rows);
  matching->n_rows = splitting.rows->len;
  matching->rows = (DgRow *) (void *) g_array_free (splitting.rows, FALSE);
  dg_id_map_clear (&splitting.row_of_key);
  g_string_free (splitting.name, TRUE);
}
