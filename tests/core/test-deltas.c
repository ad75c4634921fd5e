/* The rules of docs/numbers.md. */
#include <string.h>

#include "analysis/measuring.h"
#include "analysis/row-identity.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "report/number-text.h"
#include "support.h"

static DgCost
inclusive_of (const DgDiff *diff, const char *name)
{
  return dg_deltas_get_cost (diff->deltas, dg_test_find_row (diff, name), DG_INCLUSIVE, DG_BEFORE);
}

static gint64
calls_of (const DgDiff *diff, const char *name)
{
  return diff->comparison->sides[DG_BEFORE].call_counts[dg_test_find_row (diff, name)];
}

static void
check_simulated_row (const DgDiff *diff, DgId row, const gint64 *truth)
{
  const DgRow *function = &diff->comparison->rows[row];
  guint64 index = g_str_has_prefix (function->name, "work_")
                      ? g_ascii_strtoull (function->name + 5, NULL, 10)
                      : 0;
  /* The namesake is the next function, in the next file. */
  index += (guint64) (function->file[strlen ("/src/file")] - '0') != index % 3;
  const DgSideCosts *costs = &diff->deltas->sides[DG_BEFORE];
  g_assert_cmpint (costs->costs[DG_INCLUSIVE][row], ==, truth[index]);
  g_assert_false (costs->approximate[row]);

  DgCost entered = 0;
  const DgIdList callers = dg_comparison_get_calls_to (diff->comparison, row);
  for (guint32 i = 0; i < callers.n; i++)
    entered += costs->entry_costs[callers.ids[i]];
  g_assert_cmpint (entered, ==, index == 0 ? 0 : truth[index]);
}

static void
test_inclusive_is_exact_under_recursion (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_checked = 0;
  for (int round = 0; round < 100; round++)
    {
      gint64 truth[20] = { 0 };
      g_autofree char *text = dg_test_simulate_run (rand, G_N_ELEMENTS (truth), truth);
      g_autoptr (DgDiff) diff = dg_test_diff_texts (text, NULL, NULL);
      if (!diff->comparison->sides[DG_BEFORE].profile->marks_recursion)
        continue;
      for (DgId row = 0; row < diff->comparison->n_rows; row++, n_checked++)
        check_simulated_row (diff, row, truth);
    }
  g_assert_cmpuint (n_checked, >, 1000);
}

static void
test_unmarked_recursion (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      "events: A\nfn=main\n1 100\ncfn=a\ncalls=1 1\n1 30\ncfn=self\ncalls=1 1\n1 9\n"
      "fn=a\n1 10\ncfn=b\ncalls=5 1\n1 80\nfn=b\n1 20\ncfn=a\ncalls=4 1\n1 60\n"
      "fn=self\n1 9\ncfn=self\ncalls=8 1\n1 36\n",
      NULL, NULL);
  const guint8 *approximate = diff->deltas->sides[DG_BEFORE].approximate;
  g_assert_cmpint (inclusive_of (diff, "a"), ==, 30);
  g_assert_true (approximate[dg_test_find_row (diff, "b")]);
  g_assert_cmpint (inclusive_of (diff, "self"), ==, 9);
  g_assert_false (approximate[dg_test_find_row (diff, "self")]);
  g_assert_cmpint (calls_of (diff, "self"), ==, 9);
  g_assert_cmpint (inclusive_of (diff, "main"), ==, 139);
}

static void
test_clones_count_once (void)
{
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("events: A\nfn=main\n1 1\ncfn=f\ncalls=2 1\n1 12\nfn=f\n1 "
                          "2\ncfn=f.part.0\ncalls=1 1\n1 10\nfn=f.part.0\n1 10\n",
                          NULL, NULL);
  g_assert_cmpint (inclusive_of (diff, "f"), ==, 12);
  g_assert_cmpint (calls_of (diff, "f"), ==, 2);
}

static const DgSharedEvent *
find_event (const DgDiff *diff, const char *name)
{
  const guint32 index = dg_comparison_find_event (diff->comparison, name);
  g_assert_cmpuint (index, !=, DG_NO_ID);
  return &diff->comparison->events[index];
}

static void
test_events_pair_by_name (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      "event: Sum = 2 * Ir + D1mr : Weighted\nevents: Old Ir I1mr D1mr D1mw ILmr DLmr DLmw "
      "Ge\nfn=f\n1 9 100 1 2 3 1 0 1 50\n",
      "events: DLmw DLmr ILmr D1mw D1mr I1mr Ir\nfn=f\n1 0 0 0 0 0 1 200\n", NULL);
  g_assert_cmpstr (dg_deltas_get_event (diff->deltas)->name, ==, "Ir");
  g_assert_cmpint (dg_deltas_get_total_delta (diff->deltas), ==, 100);
  g_assert_cmpint (find_event (diff, "Weighted")->total[DG_BEFORE], ==, 202);
  g_assert_cmpint (find_event (diff, "CEst")->total[DG_BEFORE], ==, 100 + 60 + 200);
  g_assert_cmpint (find_event (diff, "CEst")->total[DG_AFTER], ==, 210);
  g_assert_false (dg_shared_event_is_common (find_event (diff, "Old")));
}

static void
test_units_convert (void)
{
  const char *const old = "creator: xdebug 2.9.8\nevents: Time\nfn=f\n1 3\nsummary: 3\n";
  const char *const new = "creator: xdebug 3.2.0\nevents: Time_(10ns)\nfn=f\n1 310\nsummary: 1\n";
  g_autoptr (DgDiff) forward = dg_test_diff_texts (old, new, NULL);
  g_autoptr (DgDiff) backward = dg_test_diff_texts (new, old, NULL);
  g_assert_cmpint (dg_deltas_get_total_delta (forward->deltas), ==, 10);
  g_assert_cmpint (dg_deltas_get_total_delta (backward->deltas), ==, -10);
  g_assert_cmpstr (dg_text_cost (310, dg_deltas_get_event (forward->deltas), DG_TEXT_COMPACT).text,
                   ==, "3.10 µs");

  g_autoptr (DgDiff) go =
      dg_test_diff_texts ("events: cpu(s)\nfn=f\n1 2\n", "events: cpu(ms)\nfn=f\n1 900\n", NULL);
  g_assert_cmpint (dg_deltas_get_total_delta (go->deltas), ==, -1100);
}

static void
assert_refused (const char *before, const char *after, const DgMeasure *measure, DgError code,
                const char *words)
{
  g_autoptr (DgProfile) old = dg_test_read_text (before);
  g_autoptr (DgProfile) new = dg_test_read_text (after);
  g_autoptr (DgComparison) comparison = dg_comparison_new (old, new, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;
  g_assert_null (dg_deltas_new (comparison, measure, &error));
  g_assert_error (error, DG_ERROR, (gint) code);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_refusals (void)
{
  const char *const huge = "event: B = 4 * A\nevents: A\nfn=f\n1 4611686018427387904\n";
  assert_refused ("events: A B\n", "events: C\n", NULL, DG_ERROR_NO_COMMON_EVENT,
                  "has A, B, and profile has C");
  assert_refused ("events: A B\n", "events: A\n", &(DgMeasure){ .event = (char *) "B" },
                  DG_ERROR_BAD_OPTION, "no event “B”");
  assert_refused (huge, huge, &(DgMeasure){ .event = (char *) "B" }, DG_ERROR_TOO_LARGE,
                  "overflow");
  assert_refused (huge, "events: A\n", &(DgMeasure){ .normalise = DG_NORMALISE_TOTALS },
                  DG_ERROR_BAD_OPTION, "above zero");
}

static void
test_normalising (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  for (int round = 0; round < 50; round++)
    {
      g_autofree char *before = dg_test_random_profile (rand, 30);
      g_autofree char *after = dg_test_random_profile (rand, 30);
      g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
      g_autoptr (DgDeltas) equal =
          dg_deltas_new (diff->comparison, &(DgMeasure){ .normalise = DG_NORMALISE_TOTALS }, NULL);
      DgCost sum = 0;
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        sum += dg_deltas_get_delta (equal, row, DG_SELF);
      g_assert_cmpint (sum, ==, 0);
      g_assert_cmpint (dg_deltas_get_total_delta (equal), ==, 0);
      g_assert_cmpint (dg_deltas_get_delta (equal, dg_test_find_row (diff, "main"), DG_INCLUSIVE),
                       ==, 0);
    }

  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("events: A\nfn=m\ncfn=f\ncalls=2 1\n1 20\nfn=f\n1 20\n",
                          "events: A\nfn=m\ncfn=f\ncalls=6 1\n1 66\nfn=f\n1 66\n", NULL);
  const DgMeasure per_call = { .normalise = DG_NORMALISE_PER_CALL, .function = (char *) "f" };
  g_autoptr (DgDeltas) deltas = dg_deltas_new (diff->comparison, &per_call, NULL);
  g_assert_cmpint (dg_deltas_get_total_delta (deltas), ==, 2);
}

static void
test_comparability (void)
{
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("creator: callgrind-3\ndesc: D1 cache: 32768 B\ndesc: LL cache: 1 "
                          "B\nevents: Ir\nfn=__strlen_avx2\n1 1\ntotals: 1\n",
                          "desc: I1 cache: 1 B\ndesc: D1 cache:    49152 B\ndesc: LL cache:    1 "
                          "B\nevents: Ir\nfn=__strlen_sse2\n1 1\nsummary: 1\n",
                          NULL);
  const DgWarnings *warnings = &diff->comparison->warnings;
  g_assert_cmpuint (warnings->n_messages, ==, 3);
  g_assert_nonnull (strstr (warnings->messages[0], "Cachegrind"));
  g_assert_nonnull (strstr (warnings->messages[1], "D1 cache differs (32768 B against 49152 B)"));
  g_assert_nonnull (strstr (warnings->messages[2], "__strlen_sse2"));
  g_assert_false (dg_comparison_has_call_counts (diff->comparison));
}

static void
test_finding_rows (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      "events: A\nfl=/x/a.c\nfn=helper\n1 1\nfn=Cart::total(int)\n1 2\nfl=/x/b.c\nfn=helper\n1 3\n",
      NULL, NULL);
  g_assert_cmpint (inclusive_of (diff, "b.c:helper"), ==, 3);
  g_assert_cmpint (inclusive_of (diff, "total"), ==, 2);
  g_assert_cmpint (inclusive_of (diff, "helper#1") + inclusive_of (diff, "helper#2"), ==, 4);
  g_autoptr (GError) error = NULL;
  g_assert_cmpuint (dg_comparison_find_row (diff->comparison, "helper", &error), ==, DG_NO_ID);
  g_assert_nonnull (strstr (error->message, "“a.c:helper”, “b.c:helper”"));

  g_autoptr (DgDiff) reloaded = dg_test_diff_texts (
      "events: A\nfl=/x/b.c\nfn=helper\n1 4\nfl=/x/a.c\nfn=helper\n1 5\n", NULL, NULL);
  g_assert_cmpuint (dg_comparison_follow_row (reloaded->comparison, diff->comparison,
                                              dg_test_find_row (diff, "a.c:helper")),
                    ==, dg_test_find_row (reloaded, "a.c:helper"));
}

static void
test_text (void)
{
  g_assert_cmpstr (dg_text_cost (65796536, NULL, DG_TEXT_EXACT).text, ==, "65,796,536");
  g_assert_cmpstr (dg_text_cost (65796536, NULL, DG_TEXT_COMPACT).text, ==, "65.8 M");
  g_assert_cmpstr (dg_text_delta (-999999, NULL, DG_TEXT_COMPACT).text, ==, "−1.00 M");
  g_assert_cmpstr (dg_text_delta (1800, NULL, DG_TEXT_COMPACT).text, ==, "+1,800");
  g_assert_cmpstr (dg_text_change (1000, 1072).text, ==, "+7.2%");
  g_assert_cmpstr (dg_text_change (-10, -5).text, ==, "+50%");
  g_assert_cmpstr (dg_text_change (10, 120).text, ==, "×12");
  g_assert_cmpstr (dg_text_change (0, 1).text, ==, "new");
  g_assert_cmpstr (dg_text_share (0.9999).text, ==, "99.9%");
  g_assert_cmpstr (dg_text_share (1e-9).text, ==, "<0.01%");
  g_autofree char *plain = dg_plain_text ("a\x1b[0m\xff\u2028long", 19);
  g_assert_cmpstr (plain, ==, "a\\x1b[0m\\xff\\u2028l…");
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/inclusive/exact-under-recursion", test_inclusive_is_exact_under_recursion);
  g_test_add_func ("/inclusive/unmarked-recursion", test_unmarked_recursion);
  g_test_add_func ("/inclusive/clones-count-once", test_clones_count_once);
  g_test_add_func ("/events/pair-by-name", test_events_pair_by_name);
  g_test_add_func ("/events/units-convert", test_units_convert);
  g_test_add_func ("/measure/refusals", test_refusals);
  g_test_add_func ("/measure/normalising", test_normalising);
  g_test_add_func ("/comparison/comparability", test_comparability);
  g_test_add_func ("/comparison/finding-rows", test_finding_rows);
  g_test_add_func ("/text/numbers-and-names", test_text);
  return g_test_run ();
}
