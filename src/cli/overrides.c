#include "cli/overrides.h"

#include <glib/gi18n.h>

#include "analysis/row-identity.h"
#include "cli/usage.h"

#define JOIN_ARROW "=>"

/* One name can be different functions on the two sides, as addresses are. So that side's own
 * symbols come first. */
static DgId
find_row_on_side (const DgComparison *comparison, const char *name, DgSide side, GError **error)
{
  const DgProfile *profile = dg_comparison_get_profile (comparison, side);
  const DgId name_id = dg_string_pool_find (profile->strings, name, strlen (name));
  DgId found = DG_NO_ID;
  for (DgId symbol = 0; symbol < profile->n_symbols; symbol++)
    if (profile->symbols[symbol].name == name_id)
      {
        const DgId row = comparison->sides[side].row_of_symbol[symbol];
        if (found != DG_NO_ID && found != row)
          return dg_comparison_find_row (comparison, name, error);
        found = row;
      }
  return found != DG_NO_ID ? found : dg_comparison_find_row (comparison, name, error);
}

/* @function borrows the profile's strings. */
static gboolean
name_function (const DgComparison *comparison, DgId row, DgSide side, DgSymbolName *function,
               GError **error)
{
  *function = dg_row_get_symbol_name (comparison, row, side);
  return function->name != NULL || dg_cli_fail (error,
                                                side == DG_BEFORE ? _ ("“%s” is only in After")
                                                                  : _ ("“%s” is only in Before"),
                                                comparison->rows[row].name);
}

static gboolean
add_split (DgMatchOptions *options, const DgComparison *comparison, const char *name,
           GError **error)
{
  DgOverride split = { .kind = DG_OVERRIDE_SPLIT };
  const DgId row = dg_comparison_find_row (comparison, name, error);
  if (row == DG_NO_ID)
    return FALSE;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (!name_function (comparison, row, side, &split.function[side], error))
      return FALSE;
  dg_match_options_push_override (options, &split);
  return TRUE;
}

static gboolean
add_join (DgMatchOptions *options, const DgComparison *comparison, const char *pair, GError **error)
{
  /* The arrow in the name of C++'s operator<=> does not count. */
  g_auto (GStrv) names = g_regex_split_simple ("(?<!operator<)" JOIN_ARROW, pair, G_REGEX_RAW, 0);
  if (g_strv_length (names) != DG_N_SIDES)
    return dg_cli_fail (error, _ ("write 'OLD=>NEW', in quotes, instead of “%s”"), pair);
  DgOverride join = { .kind = DG_OVERRIDE_JOIN };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgId row = find_row_on_side (comparison, g_strstrip (names[side]), side, error);
      if (row == DG_NO_ID || !name_function (comparison, row, side, &join.function[side], error))
        return FALSE;
    }
  dg_match_options_push_override (options, &join);
  return TRUE;
}

gboolean
dg_cli_add_overrides (DgMatchOptions *options, const DgComparison *comparison, char *const *splits,
                      char *const *joins, GError **error)
{
  for (; splits != NULL && *splits != NULL; splits++)
    if (!add_split (options, comparison, *splits, error))
      {
        g_prefix_error (error, "--split: ");
        return FALSE;
      }
  for (; joins != NULL && *joins != NULL; joins++)
    if (!add_join (options, comparison, *joins, error))
      {
        g_prefix_error (error, "--join: ");
        return FALSE;
      }
  return TRUE;
}
