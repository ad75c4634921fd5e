/* The user's splits and joins. They come after the automatic passes, so each changes only the rows
 * that it names. */
#include <glib/gi18n.h>
#include <string.h>

#include "analysis/matching/matcher.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"

static gboolean
has_same_tail (const char *path, const char *wanted)
{
  return wanted != NULL &&
         strcmp (dg_recorded_path_get_name (path), dg_recorded_path_get_name (wanted)) == 0;
}

/* The namesake whose place agrees best, because a rebuild may have moved it to another folder. */
static DgId
find_function (const DgMatcherSide *side, const DgSymbolName *wanted)
{
  const DgProfile *profile = side->profile;
  const DgId name = dg_string_pool_find (profile->strings, wanted->name, strlen (wanted->name));
  DgId best = DG_NO_ID;
  int best_agreement = -1;
  for (DgId id = 0; name != DG_NO_ID && id < profile->n_symbols; id++)
    {
      const DgSymbol *symbol = &profile->symbols[id];
      if (symbol->name != name && symbol->base_name != name)
        continue;
      const char *file = dg_profile_string (profile, symbol->file);
      const char *object = dg_profile_string (profile, symbol->object);
      const int agreement =
          2 * (has_same_tail (file, wanted->file) + has_same_tail (object, wanted->object) +
               (g_strcmp0 (file, wanted->file) == 0) + (g_strcmp0 (object, wanted->object) == 0)) +
          (symbol->name == name);
      if (agreement > best_agreement)
        best = side->function_of_symbol[id];
      else if (agreement == best_agreement && best != side->function_of_symbol[id])
        best = DG_NO_ID;
      best_agreement = MAX (agreement, best_agreement);
    }
  return best;
}

static void
leave_partner (DgMatcher *matcher, DgSide side, DgId id)
{
  DgFunction *function = dg_matcher_get (matcher, side, id);
  if (function->partner == DG_NO_ID)
    return;
  DgFunction *partner = dg_matcher_get (matcher, dg_side_other (side), function->partner);
  function->partner = partner->partner = DG_NO_ID;
  function->evidence = partner->evidence = (DgEvidence){ .reason = DG_REASON_SPLIT };
}

static void
apply_override (DgMatcher *matcher, const DgOverride *override, DgWarnings *warnings)
{
  DgId ids[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgSymbolName *wanted = &override->function[side];
      ids[side] = wanted->name != NULL ? find_function (&matcher->sides[side], wanted) : DG_NO_ID;
      if (wanted->name == NULL || ids[side] != DG_NO_ID)
        continue;
      g_autofree char *name = dg_plain_text (wanted->name, DG_QUOTED_CHARS);
      dg_warnings_add (warnings,
                       _ ("A split or join was left out, because “%s” is not one function in %s."),
                       name, matcher->sides[side].profile->title);
      return;
    }

  const gboolean has_both = ids[DG_BEFORE] != DG_NO_ID && ids[DG_AFTER] != DG_NO_ID;
  const gboolean is_join = override->kind == DG_OVERRIDE_JOIN;
  if (is_join ? !has_both
              : has_both &&
                    dg_matcher_get (matcher, DG_BEFORE, ids[DG_BEFORE])->partner != ids[DG_AFTER])
    return;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (ids[side] != DG_NO_ID)
      leave_partner (matcher, side, ids[side]);
  if (is_join)
    dg_matcher_pair (matcher, ids[DG_BEFORE], ids[DG_AFTER],
                     (DgEvidence){ .reason = DG_REASON_JOINED });
}

void
dg_matcher_apply_overrides (DgMatcher *matcher, const DgMatchOptions *options, DgWarnings *warnings)
{
  for (guint32 i = 0; i < options->n_overrides; i++)
    apply_override (matcher, &options->overrides[i], warnings);
}
