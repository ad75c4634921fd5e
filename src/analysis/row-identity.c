#include "analysis/row-identity.h"

#include <string.h>

DgSymbolName
dg_row_get_symbol_name (const DgComparison *comparison, DgId row, DgSide side)
{
  const DgProfile *profile = dg_comparison_get_profile (comparison, side);
  const DgId costliest = dg_comparison_get_costliest_symbol (comparison, row, side);
  if (costliest == DG_NO_ID)
    return (DgSymbolName){ NULL, NULL, NULL };

  const DgSymbol *symbol = &profile->symbols[costliest];
  return (DgSymbolName){
    .object = (char *) dg_profile_string (profile, symbol->object),
    .file = (char *) dg_profile_string (profile, symbol->file),
    .name = (char *) dg_profile_string (profile, symbol->name),
  };
}

char *
dg_row_dup_saved_name (const DgComparison *comparison, DgId row)
{
  const DgSide side = dg_row_get_main_side (&comparison->rows[row]);
  const DgSymbolName symbol = dg_row_get_symbol_name (comparison, row, side);
  if (symbol.name == NULL || dg_name_is_unknown (symbol.file))
    return g_strdup (symbol.name);
  return g_strconcat (symbol.file, ":", symbol.name, NULL);
}

DgId
dg_row_from_saved_name (const DgComparison *comparison, const char *name)
{
  const DgId row = dg_comparison_find_row (comparison, name, NULL);
  const char *colon = strchr (name, ':');
  if (row != DG_NO_ID || colon == NULL || colon[1] == ':')
    return row;
  /* The function may be in another file by now. */
  return dg_comparison_find_row (comparison, colon + 1, NULL);
}

static DgId
translate_string (const DgProfile *from, DgId id, const DgProfile *to)
{
  return dg_string_pool_find (to->strings, dg_profile_string (from, id),
                              dg_string_pool_get_length (from->strings, id));
}

/* Raises @best_score when @side has a symbol that is more like @symbol of @source. */
static void
follow_symbol (const DgComparisonSide *side, const DgProfile *source, DgId symbol, int *best_score,
               DgId *best_row)
{
  const DgProfile *profile = side->profile;
  const DgSymbol *old = &source->symbols[symbol];
  const DgId name = translate_string (source, old->name, profile);
  const DgId base_name = translate_string (source, old->base_name, profile);
  const DgId file = translate_string (source, old->file, profile);
  const DgId object = translate_string (source, old->object, profile);
  for (DgId id = 0; base_name != DG_NO_ID && id < profile->n_symbols; id++)
    {
      const DgSymbol *new = &profile->symbols[id];
      if (new->base_name != base_name)
        continue;
      const int score = 1 + (new->object == object) + 2 * (new->name == name) +
                        4 * (new->file == file) + 8 * (profile == source);
      if (score > *best_score)
        {
          *best_score = score;
          *best_row = side->row_of_symbol[id];
        }
    }
}

DgId
dg_comparison_follow_row (const DgComparison *comparison, const DgComparison *old, DgId row)
{
  if (row == DG_NO_ID || comparison == old)
    return row;
  int best_score = 0;
  DgId best_row = DG_NO_ID;
  const DgSide sides[] = { DG_AFTER, DG_BEFORE };
  for (gsize from = 0; from < DG_N_SIDES; from++)
    {
      const DgIdList symbols = dg_comparison_get_symbols (old, row, sides[from]);
      for (gsize to = 0; symbols.n > 0 && to < DG_N_SIDES; to++)
        follow_symbol (&comparison->sides[sides[(from + to) % DG_N_SIDES]],
                       old->sides[sides[from]].profile, symbols.ids[0], &best_score, &best_row);
    }
  return best_row;
}
