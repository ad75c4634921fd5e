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
