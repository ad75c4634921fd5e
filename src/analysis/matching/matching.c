#include "analysis/matching/matching.h"

#include "analysis/matching/matcher.h"

static void
find_functions (DgMatcher *matcher, DgSide side, DgMatchMode mode)
{
  DgMatcherSide *own = &matcher->sides[side];
  own->function_of_symbol = g_new (DgId, own->profile->n_symbols + 1);
  if (mode == DG_MATCH_EXACT)
    dg_matcher_list_symbols (matcher, side);
  else
    dg_matcher_fold_symbols (matcher, side);

  own->open = g_array_sized_new (FALSE, FALSE, sizeof (DgId), own->n_functions);
  g_array_set_size (own->open, own->n_functions);
  for (DgId id = 0; id < own->n_functions; id++)
    g_array_index (own->open, DgId, id) = id;
}

static void
pair_families_of_equal_cost (DgMatcher *matcher)
{
  dg_matcher_pair_unchanged_families (matcher, TRUE);
}

static void
pair_other_families (DgMatcher *matcher)
{
  dg_matcher_pair_unchanged_families (matcher, FALSE);
}

/* The surest evidence comes first. */
static void (*const passes[]) (DgMatcher *matcher) = {
  dg_matcher_pair_objects,         dg_matcher_pair_by_name,      pair_families_of_equal_cost,
  dg_matcher_pair_stubs,           dg_matcher_pair_by_address,   dg_matcher_pair_by_stem,
  dg_matcher_pair_by_fingerprint,  dg_matcher_pair_by_structure, pair_other_families,
  dg_matcher_pair_by_cost_in_file,
};

static void
run_passes (DgMatcher *matcher, const DgMatchOptions *options, DgMatching *matching)
{
  const gboolean guesses = options->mode != DG_MATCH_EXACT;
  if (matcher->sides[DG_BEFORE].profile == matcher->sides[DG_AFTER].profile)
    for (DgId id = 0; id < matcher->sides[DG_BEFORE].n_functions; id++)
      dg_matcher_pair (matcher, id, id, (DgEvidence){ .reason = DG_REASON_SAME_NAME });
  else if (!guesses)
    dg_matcher_pair_exactly (matcher);
  else
    for (gsize i = 0; i < G_N_ELEMENTS (passes) && !dg_matcher_is_cancelled (matcher); i++)
      passes[i](matcher);
  if (dg_matcher_is_cancelled (matcher))
    return;
  dg_matcher_apply_overrides (matcher, options, &matching->warnings);
  if (guesses)
    dg_matcher_find_inlining (matcher);

  dg_matcher_make_rows (matcher, options->mode, matching);
  if (guesses && options->keep_contexts)
    dg_matcher_split_contexts (matcher, matching);
}

DgMatching *
dg_matching_new (const DgProfile *before, const DgProfile *after, const DgSharedEvent *event,
                 const DgMatchOptions *options, GCancellable *cancellable, GError **error)
{
  const DgMatchOptions defaults = { 0 };
  const DgProfile *const profiles[DG_N_SIDES] = { before, after };
  if (options == NULL)
    options = &defaults;

  g_autoptr (DgMatching) matching = g_new0 (DgMatching, 1);
  matching->made_strings = g_string_chunk_new (1 << 15);
  g_autoptr (DgMatchNames) names =
      dg_match_names_new (profiles, options, matching->made_strings, error);
  if (names == NULL)
    return NULL;

  DgMatcher matcher = { .names = names,
                        .cancellable = cancellable,
                        .has_calls = before->n_call_sites > 0 && after->n_call_sites > 0 };
  matcher.has_counts = matcher.has_calls && before->has_call_counts && after->has_call_counts;
  matcher.is_sampled = before->traits->is_sampled || after->traits->is_sampled;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    matcher.sides[side] =
        (DgMatcherSide){ .profile = profiles[side],
                         .formula = event != NULL ? &event->formula[side] : NULL };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    find_functions (&matcher, side, options->mode);
  if (options->mode != DG_MATCH_EXACT)
    dg_matcher_for_both_sides (&matcher, dg_matcher_add_up_costs, &matcher);

  run_passes (&matcher, options, matching);

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_free (matcher.sides[side].functions);
      g_free (matcher.sides[side].function_of_symbol);
      g_array_unref (matcher.sides[side].open);
    }
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return g_steal_pointer (&matching);
}

void
dg_matching_free (DgMatching *matching)
{
  if (matching == NULL)
    return;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_free (matching->row_of_symbol[side]);
  g_clear_pointer (&matching->made_strings, g_string_chunk_free);
  g_clear_pointer (&matching->strings, dg_string_pool_free);
  dg_warnings_clear (&matching->warnings);
  g_free (matching->rows);
  g_free (matching);
}
