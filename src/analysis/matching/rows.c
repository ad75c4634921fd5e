/* Turns the paired functions into rows. */
#include "analysis/matching/matcher.h"
#include "model/huge-pages.h"

static DgPairing
get_pairing (DgReason reason)
{
  switch (reason)
    {
    case DG_REASON_NONE:
    case DG_REASON_SPLIT:
      return DG_PAIRED_NOT;
    case DG_REASON_SAME_NAME:
    case DG_REASON_SAME_ADDRESS:
    case DG_REASON_SAME_NUMBER:
      return DG_PAIRED_BY_NAME;
    case DG_REASON_RULE:
    case DG_REASON_DECORATION:
    case DG_REASON_CPU_VARIANT:
    case DG_REASON_NUMBER_OR_FOLDER:
      return DG_PAIRED_BY_NORMALISED_NAME;
    case DG_REASON_JOINED:
      return DG_PAIRED_BY_USER;
    default:
      return DG_PAIRED_BY_STRUCTURE;
    }
}

/* Where nothing is folded, the name has to tell "f" from "f'2" and "f.cold". */
static void
name_exactly (DgMatcher *matcher, DgSide side, const DgFunction *function, DgRow *row)
{
  const DgProfile *profile = matcher->sides[side].profile;
  const DgSymbol *symbol = &profile->symbols[function->main_symbol];
  if (function->name->traits.is_clone)
    row->side_name[side] = function->name->full;
  if (symbol->name == symbol->base_name)
    return;
  const char *suffix = dg_profile_string (profile, symbol->name) +
                       dg_string_pool_get_length (profile->strings, symbol->base_name);
  g_autofree char *name = g_strconcat (row->side_name[side], suffix, NULL);
  row->side_name[side] = dg_match_names_keep (matcher->names, name);
  row->full_name[side] = dg_profile_string (profile, symbol->name);
}

/* After comes second, so its names win. */
static void
fill_side (DgMatcher *matcher, DgMatchMode mode, DgSide side, const DgFunction *function,
           DgRow *row)
{
  dg_match_names_shorten (matcher->names, function->name);
  row->present[side] = TRUE;
  row->side_name[side] = function->name->short_name;
  row->full_name[side] = function->name->full;
  if (mode == DG_MATCH_EXACT)
    name_exactly (matcher, side, function, row);
  row->file = function->file.text;
  if (row->object == NULL || function->object.text[0] != '\0')
    row->object = function->object.text;
  row->evidence = function->evidence;
  row->pairing = get_pairing (function->evidence.reason);
  /* Against a stripped build, the side that has names lends them. */
  if (row->name == NULL || function->name->traits.kind != DG_NAME_ADDRESS ||
      g_str_has_prefix (row->name, "0x"))
    {
      row->name = row->side_name[side];
      row->scope = function->name->scope;
    }
}

void
dg_matcher_make_rows (DgMatcher *matcher, DgMatchMode mode, DgMatching *matching)
{
  const DgMatcherSide *after = &matcher->sides[DG_AFTER];
  g_autofree DgId *row_of_after = g_new (DgId, after->n_functions + 1);
  matching->n_rows = matcher->sides[DG_BEFORE].n_functions;
  for (DgId id = 0; id < after->n_functions; id++)
    row_of_after[id] = after->functions[id].partner != DG_NO_ID ? after->functions[id].partner
                                                                : matching->n_rows++;

  matching->rows = dg_dense_new (DgRow, matching->n_rows + 1);
  for (DgId id = 0; id < matching->n_rows; id++)
    matching->rows[id] =
        (DgRow){ .side_name = { "", "" }, .full_name = { "", "" }, .inlined_into = DG_NO_ID };

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgMatcherSide *own = &matcher->sides[side];
      for (DgId id = 0; id < own->n_functions; id++)
        {
          DgRow *row = &matching->rows[side == DG_BEFORE ? id : row_of_after[id]];
          const DgId host = own->functions[id].inlined_into;
          fill_side (matcher, mode, side, &own->functions[id], row);
          if (host != DG_NO_ID)
            row->inlined_into = side == DG_BEFORE ? host : row_of_after[host];
        }
      matching->row_of_symbol[side] = g_steal_pointer (&own->function_of_symbol);
    }
  for (DgId id = 0; id < after->profile->n_symbols; id++)
    matching->row_of_symbol[DG_AFTER][id] = row_of_after[matching->row_of_symbol[DG_AFTER][id]];
}
