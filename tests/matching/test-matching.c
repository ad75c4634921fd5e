/* The passes on small profiles that each show one difficulty, and on very large shapes. */
#include <string.h>

#include "profile-text.h"
#include "report/match-text.h"
#include "support.h"

/* The row whose full name in Before is @name. */
static const DgRow *
row_of (const DgDiff *diff, const char *name)
{
  for (DgId row = 0; row < diff->comparison->n_rows; row++)
    if (g_str_equal (diff->comparison->rows[row].full_name[DG_BEFORE], name))
      return &diff->comparison->rows[row];
  g_assert_not_reached ();
}

static const char *
partner_of (const DgDiff *diff, const char *name)
{
  return row_of (diff, name)->full_name[DG_AFTER];
}

static void
assert_explains (const DgDiff *diff, const char *name, const char *words)
{
  g_autofree char *text = dg_matching_explain (
      diff->comparison->matching, (DgId) (row_of (diff, name) - diff->comparison->rows));
  if (strstr (text, words) == NULL)
    g_test_fail_printf ("%s: %s", name, text);
}

static void
test_clones_fold (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      HEADER BODY ("main", 1) CALL ("f", 2, 30) BODY ("f", 30),
      HEADER BODY ("main", 1) CALL ("f.isra.0", 2, 30)
          BODY ("f.isra.0", 10) "cfi=f.h\n" CALL ("f.cold", 1, 20) "fl=f.h\n" BODY ("f.cold", 20),
      NULL);
  g_assert_cmpuint (diff->comparison->n_rows, ==, 2);
  g_assert_cmpint (diff->comparison->sides[DG_AFTER].call_counts[dg_test_find_row (diff, "f")], ==,
                   2);
  g_assert_cmpint (row_of (diff, "f")->pairing, ==, DG_PAIRED_BY_NORMALISED_NAME);
  assert_explains (diff, "f", "clone suffix");
}

static void
test_namesakes_go_by_path (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      HEADER "fl=/old/net/mod.c\n" BODY ("init", 10) "fl=/old/db/mod.c\n" BODY ("init", 20),
      HEADER "fl=/new/db/mod.c\n" BODY ("init", 10) "fl=/new/net/mod.c\n" BODY ("init", 20), NULL);
  g_assert_cmpuint (diff->comparison->n_rows, ==, 2);
  g_assert_cmpint (
      dg_deltas_get_delta (diff->deltas, dg_test_find_row (diff, "net/mod.c:init"), DG_SELF), ==,
      10);
  assert_explains (diff, "init", "Its file or object");
}

static void
test_a_replacement_is_no_rename (void)
{
  const char *before = HEADER BODY ("main", 5) CALL ("scan", 100, 9000) BODY ("scan", 9000);
  g_autoptr (DgDiff) renamed = dg_test_diff_texts (
      before, HEADER BODY ("main", 5) CALL ("seek", 100, 9100) BODY ("seek", 9100), NULL);
  g_assert_cmpstr (partner_of (renamed, "scan"), ==, "seek");
  assert_explains (renamed, "scan", "renamed. The two share 1 caller or callee. They are called");

  g_autoptr (DgDiff) replaced = dg_test_diff_texts (
      before, HEADER BODY ("main", 5) CALL ("seek", 100, 700) BODY ("seek", 700), NULL);
  g_assert_cmpstr (partner_of (replaced, "scan"), ==, "");

  g_autoptr (DgDiff) ambiguous =
      dg_test_diff_texts (before,
                          HEADER BODY ("main", 5) CALL ("a", 100, 9000) CALL ("b", 100, 9000)
                              BODY ("a", 9000) BODY ("b", 9000),
                          NULL);
  g_assert_cmpstr (partner_of (ambiguous, "scan"), ==, "");
}

static void
test_equal_addresses_are_no_evidence (void)
{
  const char *before = HEADER BODY ("main", 5) CALL ("0x10", 7, 700) CALL ("0x20", 3, 5000)
      BODY ("0x10", 700) BODY ("0x20", 5000);
  g_autoptr (DgDiff) rebuilt =
      dg_test_diff_texts (before,
                          HEADER BODY ("main", 5) CALL ("0x20", 7, 700) CALL ("0x10", 3, 5000)
                              BODY ("0x20", 700) BODY ("0x10", 5000),
                          NULL);
  g_assert_cmpstr (partner_of (rebuilt, "0x10"), ==, "0x20");

  g_autoptr (DgDiff) rerun =
      dg_test_diff_texts (before,
                          HEADER BODY ("main", 5) CALL ("0x10", 2, 4000) CALL ("0x20", 9, 800)
                              BODY ("0x10", 4000) BODY ("0x20", 800),
                          NULL);
  g_assert_cmpstr (partner_of (rerun, "0x10"), ==, "0x10");
  assert_explains (rerun, "0x10", "same address");
}

static void
test_inlined_or_removed (void)
{
  const char *before = HEADER BODY ("main", 500) CALL ("f", 100, 900) BODY ("f", 900);
  g_autoptr (DgDiff) inlined =
      dg_test_diff_texts (before, HEADER BODY ("main", 1200) CALL ("g", 1, 1) BODY ("g", 1), NULL);
  g_assert_cmpuint (row_of (inlined, "f")->inlined_into, ==, dg_test_find_row (inlined, "main"));
  assert_explains (inlined, "f", "inlined into main");

  g_autoptr (DgDiff) removed =
      dg_test_diff_texts (before, HEADER BODY ("main", 400) CALL ("g", 1, 1) BODY ("g", 1), NULL);
  g_assert_cmpuint (row_of (removed, "f")->inlined_into, ==, DG_NO_ID);
}

static void
test_lines_tell_inlined_code_from_new (void)
{
#define START HEADER BODY ("start", 1) CALL ("main", 1, 9)
  const char *after = START BODY ("main", 500)
      CALL ("f", 100, 3390) "fn=f\n50 50\n51 900\n53 300\n54 2000\n57 100\n58 40\n";
  g_autoptr (DgDiff) same = dg_test_diff_texts (
      START BODY ("main", 90000) "20 50\n21 900\n23 300\n24 2000\n27 100\n28 40\n", after, NULL);
  g_assert_cmpint (dg_deltas_get_status (same->deltas, dg_test_find_row (same, "f")), ==,
                   DG_STATUS_INLINED);

  g_autoptr (DgDiff) other =
      dg_test_diff_texts (START BODY ("main", 500) "20 1700\n22 1690\n", after, NULL);
  g_assert_cmpint (dg_deltas_get_status (other->deltas, dg_test_find_row (other, "f")), ==,
                   DG_STATUS_ADDED);
}

static void
test_a_renamed_namespace (void)
{
#define IN_NAMESPACE(name)                                                                         \
  HEADER BODY ("main", 1) CALL (name "::put(int)", 1000, 30000)                                    \
      CALL (name "::put(long)", 1000, 31000) BODY (name "::put(int)", 30000)                       \
          BODY (name "::put(long)", 31000)
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts (IN_NAMESPACE ("internal"), IN_NAMESPACE ("detail"), NULL);
  g_assert_cmpstr (partner_of (diff, "internal::put(int)"), ==, "detail::put(int)");
  g_assert_cmpstr (partner_of (diff, "internal::put(long)"), ==, "detail::put(long)");
}

static void
push (DgMatchOptions *options, DgOverrideKind kind, const char *before, const char *after)
{
  /* The folders differ from the profile's, as they do after a rebuild. */
  char object[] = "/elsewhere/app";
  char file[] = "/elsewhere/a.c";
  g_autofree char *before_name = g_strdup (before);
  g_autofree char *after_name = g_strdup (after);
  const DgOverride override = { kind,
                                { { object, file, before_name }, { object, file, after_name } } };
  dg_match_options_push_override (options, &override);
}

static void
test_overrides (void)
{
  const char *text = HEADER BODY ("f", 10) BODY ("g", 20);
  g_auto (DgMatchOptions) options = { 0 };
  push (&options, DG_OVERRIDE_JOIN, "f", "g");
  g_autoptr (DgDiff) joined = dg_test_diff_texts (text, text, &options);
  g_assert_cmpstr (partner_of (joined, "f"), ==, "g");
  g_assert_cmpstr (partner_of (joined, "g"), ==, "");
  assert_explains (joined, "f", "You joined");

  push (&options, DG_OVERRIDE_SPLIT, "f", "g");
  push (&options, DG_OVERRIDE_JOIN, "f", "missing");
  g_autoptr (DgDiff) split = dg_test_diff_texts (text, text, &options);
  g_assert_cmpuint (split->comparison->n_rows, ==, 4);
  g_assert_cmpuint (split->comparison->matching->warnings.n_messages, ==, 1);
  assert_explains (split, "f", "You separated");
}

static void
test_rules_and_exact_mode (void)
{
  const char *before = HEADER "fl=v1/a.c\n" BODY ("old_f", 10) BODY ("old_f.cold", 1);
  const char *after = HEADER "fl=v2/a.c\n" BODY ("new_f", 70) BODY ("new_f.cold", 9);
  g_auto (DgMatchOptions) options = { .mode = DG_MATCH_EXACT };
  options.function_rules = g_strsplit ("s/^(old|new)_//", " ", -1);
  g_autoptr (DgDiff) apart = dg_test_diff_texts (before, after, &options);
  g_assert_cmpuint (apart->comparison->n_rows, ==, 4);

  options.file_rules = g_strsplit ("s/v[12]/v/", " ", -1);
  g_autoptr (DgDiff) exact = dg_test_diff_texts (before, after, &options);
  g_assert_cmpuint (exact->comparison->n_rows, ==, 2);
  g_assert_cmpstr (row_of (exact, "f.cold")->name, ==, "f.cold");
  assert_explains (exact, "f", "rewrite rules");
}

static void
test_contexts_follow_their_callers (void)
{
  const DgMatchOptions options = { .keep_contexts = TRUE };
  const char *before = HEADER BODY ("g", 1) BODY ("h", 1) BODY ("f'g", 10) BODY ("f'h", 20);
  const char *after =
      HEADER BODY ("g.isra.0", 1) BODY ("h", 1) BODY ("f'g.isra.0", 10) BODY ("f'h", 25);
  g_autoptr (DgDiff) kept = dg_test_diff_texts (before, after, &options);
  g_assert_cmpuint (kept->comparison->n_rows, ==, 4);
  g_assert_cmpstr (partner_of (kept, "f'g"), ==, "f'g.isra.0");
  g_autoptr (DgDiff) folded = dg_test_diff_texts (before, after, NULL);
  g_assert_cmpuint (folded->comparison->n_rows, ==, 3);
}

#define N_NAMELESS 10000

typedef enum
{
  HUB_OF_TWINS,
  HUB_OF_DIFFERENT,
  CHAIN,
} Shape;

/* Function i lies at @first + 48 i, and all costs are @scale times as large. */
static char *
write_shape (Shape shape, guint first, guint scale)
{
  GString *text = g_string_new (HEADER);
  g_string_append_printf (text, "fn=hub\n1 %u\n", N_NAMELESS * scale);
  for (guint i = 0; i < N_NAMELESS; i++)
    {
      g_string_append_printf (text, "fn=0x%x\n1 %u\n", first + 48 * i,
                              scale * (shape == HUB_OF_DIFFERENT ? 5 + i % 400 : 5));
      if (shape == CHAIN && i + 1 < N_NAMELESS)
        g_string_append_printf (text, "cfn=0x%x\ncalls=1 1\n1 %u\n", first + 48 * (i + 1),
                                scale * (N_NAMELESS + 5 * (N_NAMELESS - 1 - i)));
      else
        g_string_append_printf (text, "cfn=hub\ncalls=1 1\n1 %u\n",
                                scale * (shape == CHAIN ? N_NAMELESS : 1));
    }
  return g_string_free (text, FALSE);
}

static void
test_large_shapes (void)
{
  for (Shape shape = HUB_OF_TWINS; shape <= CHAIN; shape++)
    for (guint scale = 1; scale <= 2; scale++)
      {
        g_autofree char *before = write_shape (shape, 0x1000, 1);
        g_autofree char *after = write_shape (shape, 0x1010, scale);
        g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
        g_assert_cmpuint (diff->comparison->n_rows, ==, N_NAMELESS + 1);
        for (const DgRow *row = diff->comparison->rows + 1;
             row <= diff->comparison->rows + N_NAMELESS; row++)
          g_assert_cmpuint (g_ascii_strtoull (row->full_name[DG_AFTER], NULL, 16), ==,
                            g_ascii_strtoull (row->full_name[DG_BEFORE], NULL, 16) + 0x10);
      }
}

static void
test_a_small_cost_per_call_is_no_fingerprint (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      HEADER BODY ("f", 1) CALL ("0x0000000000001000", 100, 6200) BODY ("g", 1)
          CALL ("0x0000000000002000", 100, 6500) BODY ("0x0000000000001000", 6200)
              BODY ("0x0000000000002000", 6500),
      HEADER BODY ("f", 1) CALL ("0x0000000000001010", 100, 6400) BODY ("g", 1)
          CALL ("0x0000000000002020", 100, 6200) BODY ("0x0000000000001010", 6400)
              BODY ("0x0000000000002020", 6200),
      NULL);
  g_assert_cmpstr (partner_of (diff, "0x0000000000001000"), ==, "0x0000000000001010");
}

static void
test_an_edited_function_keeps_its_place (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      HEADER BODY ("main", 1) CALL ("0x0000000000001000", 3, 9001)
          CALL ("0x0000000000001100", 420, 11530) CALL ("0x0000000000001300", 5, 7001)
              CALL ("0x0000000000001400", 6, 8003) BODY ("0x0000000000001000", 9001)
                  BODY ("0x0000000000001100", 11530) BODY ("0x0000000000001300", 7001)
                      BODY ("0x0000000000001400", 8003),
      HEADER BODY ("main", 1) CALL ("0x0000000000002000", 3, 9001)
          CALL ("0x0000000000002080", 2, 31) CALL ("0x0000000000002140", 420, 21433)
              CALL ("0x0000000000002280", 7, 93) CALL ("0x0000000000002400", 5, 7001)
                  CALL ("0x0000000000002500", 6, 8003) CALL ("0x0000000000002600", 420, 17001)
                      BODY ("0x0000000000002000", 9001) BODY ("0x0000000000002080", 31)
                          BODY ("0x0000000000002140", 21433) BODY ("0x0000000000002280", 93)
                              BODY ("0x0000000000002400", 7001) BODY ("0x0000000000002500", 8003)
                                  BODY ("0x0000000000002600", 17001),
      NULL);
  g_assert_cmpstr (partner_of (diff, "0x0000000000001100"), ==, "0x0000000000002140");
}

static void
test_cancel (void)
{
  g_autoptr (DgProfile) before = dg_test_read_text (HEADER BODY ("f", 10));
  g_autoptr (DgProfile) after = dg_test_read_text (HEADER BODY ("g", 10));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_cancellable_cancel (cancellable);
  g_autoptr (GError) error = NULL;
  g_assert_null (dg_comparison_new (before, after, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/matching/clones", test_clones_fold);
  g_test_add_func ("/matching/namesakes", test_namesakes_go_by_path);
  g_test_add_func ("/matching/rename", test_a_replacement_is_no_rename);
  g_test_add_func ("/matching/addresses", test_equal_addresses_are_no_evidence);
  g_test_add_func ("/matching/inlining", test_inlined_or_removed);
  g_test_add_func ("/matching/overrides", test_overrides);
  g_test_add_func ("/matching/rules", test_rules_and_exact_mode);
  g_test_add_func ("/matching/contexts", test_contexts_follow_their_callers);
  g_test_add_func ("/matching/large-shapes", test_large_shapes);
  g_test_add_func ("/matching/small-cost-per-call", test_a_small_cost_per_call_is_no_fingerprint);
  g_test_add_func ("/matching/same-stretch", test_an_edited_function_keeps_its_place);
  g_test_add_func ("/matching/cancel", test_cancel);
  g_test_add_func ("/matching/inlined-lines", test_lines_tell_inlined_code_from_new);
  g_test_add_func ("/matching/renamed-namespace", test_a_renamed_namespace);
  return g_test_run ();
}
