/* Repeated runs: known values, and simulated ones. --verbose prints the rates. */
#include <math.h>

#include "analysis/noise/noise.h"
#include "support/support.h"

#define N_TRIALS 200
#define N_NOISY_FUNCTIONS 20

static DgDiff *
diff_runs (GPtrArray *before, GPtrArray *after, DgMeasure measure)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DgProfile) first =
      dg_profile_merge ((DgProfile **) before->pdata, before->len, DG_MERGE_MEAN, &error);
  g_autoptr (DgProfile) second =
      dg_profile_merge ((DgProfile **) after->pdata, after->len, DG_MERGE_MEAN, &error);
  const DgMatchOptions options = { 0 };
  g_autoptr (DgComparison) comparison = dg_comparison_new (first, second, &options, NULL, &error);
  DgDiff *diff = dg_diff_new (comparison, &measure, NULL, &error);
  g_assert_no_error (error);
  g_ptr_array_unref (before);
  g_ptr_array_unref (after);
  return diff;
}

/* Runs in which main calls "hash", which costs each of @hash_costs in turn, and "fixed". */
static GPtrArray *
make_runs (int fixed, const char *hash_costs)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_profile_unref);
  g_auto (GStrv) costs = g_strsplit (hash_costs, " ", 0);
  for (GStrv cost = costs; *cost != NULL; cost++)
    {
      g_autoptr (GString) text = g_string_new ("");
      g_string_printf (text,
                       "events: Ir\nfn=fixed\n1 %d\nfn=main\n1 10\ncfn=fixed\ncalls=1 1\n1 %d\n",
                       fixed, fixed);
      if (!g_str_equal (*cost, "0"))
        g_string_append_printf (text, "cfn=hash\ncalls=1 1\n1 %s\nfn=hash\n1 %s\n", *cost, *cost);
      g_ptr_array_add (runs, dg_test_read_text (text->str));
    }
  return runs;
}

static void
assert_spread (const DgDiff *diff, const char *name, DgMetric metric, DgSide side, DgCost least,
               DgCost most)
{
  DgCost found[2];
  g_assert_true (dg_deltas_get_spread (diff->deltas, dg_test_find_row (diff, name), metric, side,
                                       &found[0], &found[1]));
  g_assert_cmpint (found[0], ==, least);
  g_assert_cmpint (found[1], ==, most);
}

static void
test_steady_change_among_noise (void)
{
  g_autoptr (DgDiff) diff = diff_runs (make_runs (500, "900 1000 1100"),
                                       make_runs (540, "1000 1100 1200"), (DgMeasure){ 0 });
  assert_spread (diff, "hash", DG_SELF, DG_BEFORE, 900, 1100);
  assert_spread (diff, "main", DG_INCLUSIVE, DG_AFTER, 1550, 1750);
  /* t(4) = 2.776, and the standard error is 100 × √(2/3). */
  g_assert_cmpint (dg_deltas_get_total_margin (diff->deltas), ==, 226);
  g_assert_true (dg_deltas_total_is_noise (diff->deltas));
  g_assert_true (dg_deltas_is_noise (diff->deltas, dg_test_find_row (diff, "hash"), DG_SELF));
  g_assert_cmpuint (diff->findings->items->len, ==, 1);
  g_assert_cmpuint (dg_findings_get (diff->findings, 0)->row, ==, dg_test_find_row (diff, "fixed"));
}

static void
test_function_absent_from_a_run (void)
{
  g_autoptr (DgDiff) diff =
      diff_runs (make_runs (500, "0 300"), make_runs (500, "0"), (DgMeasure){ 0 });
  assert_spread (diff, "hash", DG_INCLUSIVE, DG_BEFORE, 0, 300);
  g_assert_cmpuint (diff->findings->items->len, ==, 0);
}

static void
test_scaled_spread (void)
{
  g_autoptr (DgDiff) diff =
      diff_runs (make_runs (500, "10 20"), make_runs (500, "10 20"),
                 (DgMeasure){ .normalise = DG_NORMALISE_FACTOR, .factor = 3 });
  assert_spread (diff, "hash", DG_SELF, DG_AFTER, 30, 60);
}

static void
test_change_within_the_spread (void)
{
  g_autoptr (DgDiff) diff =
      diff_runs (make_runs (5, "100 100 100 100 100 100 100 100 100 120"),
                 make_runs (5, "115 115 115 115 115 115 115 115 115 115"), (DgMeasure){ 0 });
  g_assert_true (dg_deltas_total_is_noise (diff->deltas));
}

/* Each function varies by 2% of its cost. */
static GPtrArray *
simulate (GRand *rand, guint n_runs, double slowdown)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_profile_unref);
  while (runs->len < n_runs)
    {
      g_autoptr (GString) text = g_string_new ("events: Ir\n");
      for (int i = 1; i <= N_NOISY_FUNCTIONS; i++)
        {
          const double normal =
              sqrt (-2 * log (1 - g_rand_double (rand))) * cos (2 * G_PI * g_rand_double (rand));
          const double cost = 1e6 / i * ((i == 1 ? slowdown : 1) + 0.02 * normal);
          g_string_append_printf (text, "fn=f%dx\n1 %.0f\nfn=main\ncfn=f%dx\ncalls=1 1\n1 %.0f\n",
                                  i, cost, i, cost);
        }
      g_ptr_array_add (runs, dg_test_read_text (text->str));
    }
  return runs;
}

static double
measure_rate (guint n_runs, double slowdown)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (20240229);
  guint hits = 0;
  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      GPtrArray *before = simulate (rand, n_runs, 1);
      g_autoptr (DgDiff) diff =
          diff_runs (before, simulate (rand, n_runs, slowdown), (DgMeasure){ 0 });
      hits += diff->findings->items->len > 0 &&
              (slowdown == 1 ||
               dg_findings_get (diff->findings, 0)->row == dg_test_find_row (diff, "f1x"));
    }
  g_test_message ("%u runs, slowed %.2f times: %u of %d", n_runs, slowdown, hits, N_TRIALS);
  return (double) hits / N_TRIALS;
}

static void
test_simulation (void)
{
  /* The true rate is just under 5%, which so few trials measure to within 3 points. */
  g_assert_cmpfloat (measure_rate (2, 1), <=, 0.08);
  g_assert_cmpfloat (measure_rate (5, 1), <=, 0.08);
  g_assert_cmpfloat (measure_rate (5, 1.1), >=, 0.95);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/runs/steady-change-among-noise", test_steady_change_among_noise);
  g_test_add_func ("/runs/function-absent-from-a-run", test_function_absent_from_a_run);
  g_test_add_func ("/runs/scaled-spread", test_scaled_spread);
  g_test_add_func ("/runs/change-within-the-spread", test_change_within_the_spread);
  g_test_add_func ("/runs/simulation", test_simulation);
  return g_test_run ();
}
