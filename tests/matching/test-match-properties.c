/* What holds for any two profiles, under any options. */
#include "report/match-text.h"
#include "support.h"

#define N_ROUNDS 150

typedef struct
{
  guint32 style;
  guint32 shift;
} Disguise;

/* Gives a function one of the kinds of name that matching has to guess about. */
static gboolean
disguise_name (const GMatchInfo *match, GString *result, gpointer data)
{
  const Disguise *disguise = data;
  g_autofree char *prefix = g_match_info_fetch (match, 1);
  g_autofree char *name = g_match_info_fetch (match, 2);
  const guint32 number = g_str_hash (name) % 9973;
  const guint32 shifted = number + disguise->shift;
  g_string_append (result, prefix);
  switch ((number + disguise->style) % 6)
    {
    case 0:
    case 1:
      g_string_append_printf (result, "0x%x", 16 * shifted);
      break;
    case 2:
      g_string_append_printf (result, "main::{lambda()#%u}::operator()()", shifted);
      break;
    case 3:
      g_string_append_printf (result, "%s_%u", name, disguise->shift);
      break;
    case 4:
      g_string_append_printf (result, "%s.part.%u", name, disguise->shift);
      break;
    default:
      g_string_append (result, name);
    }
  return FALSE;
}

/* Every other seed gives both sides one run, so that structure has pairs to find. */
static char *
write_profile (guint32 seed, DgSide side)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2 * seed + (seed % 2 == 0 ? side : 0));
  g_autofree char *plain = dg_test_random_profile (rand, 5 + seed % 40);
  g_autoptr (GRegex) names =
      g_regex_new ("^(c?fn=(?:\\(\\d+\\) )?)(\\w+)", G_REGEX_MULTILINE, 0, NULL);
  Disguise disguise = { seed, side == DG_AFTER ? seed % 3 : 0 };
  return g_regex_replace_eval (names, plain, -1, 0, 0, disguise_name, &disguise, NULL);
}

static DgSymbolName
pick_symbol (GRand *rand, const DgProfile *profile)
{
  const DgSymbol *symbol =
      &profile->symbols[g_rand_int_range (rand, 0, (gint32) profile->n_symbols)];
  return (DgSymbolName){ (char *) dg_profile_string (profile, symbol->object),
                         (char *) dg_profile_string (profile, symbol->file),
                         (char *) dg_profile_string (profile, symbol->name) };
}

static DgDiff *
compare (const DgProfile *before, const DgProfile *after, const DgMatchOptions *options)
{
  const DgMeasure measure = { 0 };
  g_autoptr (DgComparison) comparison = dg_comparison_new (before, after, options, NULL, NULL);
  return dg_diff_new (comparison, &measure, NULL, NULL);
}

static void
assert_adds_up (const DgDiff *diff)
{
  const DgComparison *comparison = diff->comparison;
  const DgCost net = comparison->sides[DG_AFTER].profile->totals[0] -
                     comparison->sides[DG_BEFORE].profile->totals[0];
  DgCost sum = 0;
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      sum += dg_deltas_get_delta (diff->deltas, row, DG_SELF);
      g_autofree char *why = dg_matching_explain (comparison->matching, row);
      g_assert_cmpstr (why, !=, "");
    }
  g_assert_cmpint (sum, ==, net);
}

static void
assert_mirrors (const DgComparison *a, const DgComparison *b)
{
  g_assert_cmpuint (a->n_rows, ==, b->n_rows);
  for (DgId row = 0; row < a->n_rows; row++)
    {
      const DgSide side = a->rows[row].present[DG_BEFORE] ? DG_BEFORE : DG_AFTER;
      const DgId twin = b->sides[dg_side_other (side)]
                            .row_of_symbol[dg_comparison_get_symbols (a, row, side).ids[0]];
      g_assert_cmpint (a->rows[row].pairing, ==, b->rows[twin].pairing);
      g_assert_true ((a->rows[row].inlined_into == DG_NO_ID) ==
                     (b->rows[twin].inlined_into == DG_NO_ID));
      for (DgSide each = 0; each < DG_N_SIDES; each++)
        {
          const DgIdList own = dg_comparison_get_symbols (a, row, each);
          const DgIdList other = dg_comparison_get_symbols (b, twin, dg_side_other (each));
          g_assert_cmpmem (own.ids, own.n * sizeof (DgId), other.ids, other.n * sizeof (DgId));
        }
    }
}

static void
test_sums_and_mirrors (void)
{
  guint n_by_pairing[DG_PAIRED_BY_USER + 1] = { 0 };
  for (guint32 seed = 0; seed < N_ROUNDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *before_text = write_profile (seed, DG_BEFORE);
      g_autofree char *after_text = write_profile (seed, DG_AFTER);
      g_autoptr (DgProfile) before = dg_test_read_text (before_text);
      g_autoptr (DgProfile) after = dg_test_read_text (after_text);
      g_auto (DgMatchOptions) options = { .mode = seed % 5 == 0 ? DG_MATCH_EXACT : DG_MATCH_AUTO };
      for (int step = 0; step < 4; step++)
        {
          g_autoptr (DgDiff) diff = compare (before, after, &options);
          dg_match_options_swap_sides (&options);
          g_autoptr (DgDiff) mirror = compare (after, before, &options);
          dg_match_options_swap_sides (&options);
          assert_adds_up (diff);
          assert_mirrors (diff->comparison, mirror->comparison);
          for (DgId row = 0; row < diff->comparison->n_rows; row++)
            n_by_pairing[diff->comparison->rows[row].pairing]++;

          DgOverride override = { DG_OVERRIDE_JOIN,
                                  { pick_symbol (rand, before), pick_symbol (rand, after) } };
          if (g_rand_boolean (rand))
            override = (DgOverride){ DG_OVERRIDE_SPLIT, { override.function[DG_BEFORE] } };
          dg_match_options_push_override (&options, &override);
        }
    }
  for (gsize pairing = 0; pairing < G_N_ELEMENTS (n_by_pairing); pairing++)
    g_assert_cmpuint (n_by_pairing[pairing], >, N_ROUNDS);
}

static void
test_a_profile_against_itself (void)
{
  for (guint32 seed = 0; seed < N_ROUNDS; seed++)
    {
      g_autofree char *text = write_profile (seed, DG_BEFORE);
      /* The comment keeps the two from being one object. */
      g_autofree char *copy = g_strconcat (text, "# again\n", NULL);
      const DgMatchOptions options = { .mode = seed % 5 == 0 ? DG_MATCH_EXACT : DG_MATCH_AUTO };
      g_autoptr (DgDiff) diff = dg_test_diff_texts (text, seed % 4 == 0 ? NULL : copy, &options);
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        g_assert_cmpint (dg_deltas_get_status (diff->deltas, row), ==, DG_STATUS_UNCHANGED);
      g_assert_cmpuint (diff->findings->items->len, ==, 0);
      g_assert_false (diff->findings->have_changes);
    }
}

/* A refactoring that only renames functions must not show as a change. */
static void
test_new_names_alone_change_little (void)
{
  guint n_rows = 0;
  guint n_changed = 0;
  for (guint32 seed = 1; seed < N_ROUNDS; seed += 2)
    {
      g_autofree char *before = write_profile (seed, DG_BEFORE);
      g_autofree char *after = write_profile (seed, DG_AFTER);
      g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
      n_rows += diff->comparison->n_rows;
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        n_changed += dg_deltas_get_status (diff->deltas, row) != DG_STATUS_UNCHANGED;
    }
  g_assert_cmpuint (n_changed, <, n_rows / 20);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/properties/sums-and-mirrors", test_sums_and_mirrors);
  g_test_add_func ("/properties/against-itself", test_a_profile_against_itself);
  g_test_add_func ("/properties/new-names", test_new_names_alone_change_little);
  return g_test_run ();
}
