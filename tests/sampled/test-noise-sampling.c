/* Sampling error: known values, and simulated recordings. --verbose prints the rates. */
#include <math.h>

#include "analysis/noise/distributions.h"
#include "analysis/noise/noise.h"
#include "support/support.h"

#define N_TRIALS 400

typedef struct
{
  /* Expected of Before. */
  double n_samples;
  guint n_functions;
  /* The share of the time that "hot" has in Before, and its factor in After. */
  double hot_share;
  double slowdown;
  /* After is sampled at whatever rate gives it as many samples as Before. */
  gboolean same_count;
  /* Some functions get samples of ten times the period, as perf's own tuning can give them. */
  gboolean uneven_periods;
} Scenario;

static guint
draw_poisson (GRand *rand, double mean)
{
  if (mean > 500)
    return (guint) round (mean + sqrt (-2 * mean * log (1 - g_rand_double (rand))) *
                                     cos (2 * G_PI * g_rand_double (rand)));
  guint count = 0;
  double product = g_rand_double (rand);
  for (; product > exp (-mean); count++)
    product *= g_rand_double (rand);
  return count;
}

static void
append_samples (GString *text, GRand *rand, const Scenario *scenario, double period, double time,
                const char *caller, const char *leaf)
{
  const guint count = draw_poisson (rand, time / period);
  if (!scenario->same_count && !scenario->uneven_periods)
    {
      if (count > 0)
        g_string_append_printf (text, "main;%s;%s %u\n", caller, leaf, count);
      return;
    }
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text,
                            "app 1 1.0: %.0f cycles:\n\t1 %s (/app)\n\t2 %s (/app)\n"
                            "\t3 main (/app)\n\n",
                            period, leaf, caller);
}

/* The other functions' times fall off as 1/rank, under five callers. */
static char *
simulate (GRand *rand, const Scenario *scenario, DgSide side)
{
  const double slowdown = side == DG_AFTER ? scenario->slowdown : 1;
  const double time = 1000 * scenario->n_samples;
  const double period =
      1000 * (scenario->same_count ? 1 + scenario->hot_share * (slowdown - 1) : 1);
  double harmonic = 0;
  for (guint i = 1; i <= scenario->n_functions; i++)
    harmonic += 1.0 / i;

  GString *text = g_string_new ("");
  while (text->len == 0)
    {
      append_samples (text, rand, scenario, period, time * scenario->hot_share * slowdown, "run",
                      "hot");
      for (guint i = 1; i <= scenario->n_functions; i++)
        {
          g_autofree char *caller = g_strdup_printf ("stage%c", 'A' + i % 5);
          g_autofree char *leaf = g_strdup_printf ("leaf%ux", i);
          append_samples (text, rand, scenario,
                          period * (scenario->uneven_periods && i % 3 == 0 ? 10 : 1),
                          time * (1 - scenario->hot_share) / i / harmonic, caller, leaf);
        }
    }
  /* A long recording has a tail of stacks seen once, which is what tells counts from times. */
  for (guint i = 0; scenario->n_samples > 1e5 && i < scenario->n_functions / 4; i++)
    g_string_append_printf (text, "main;rare%ux 1\n", i);
  return g_string_free (text, FALSE);
}

static gboolean
blames_hot (const DgDiff *diff)
{
  for (guint32 i = 0; i < diff->findings->items->len; i++)
    {
      const DgFinding *finding = dg_findings_get (diff->findings, i);
      if (finding->delta > 0 && g_str_equal (diff->comparison->rows[finding->row].name, "hot"))
        return TRUE;
    }
  return FALSE;
}

/* How often there is any finding or, with a slowdown, the right one. */
static double
measure_rate (Scenario scenario)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (20240229);
  guint hits = 0;
  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      g_autofree char *before = simulate (rand, &scenario, DG_BEFORE);
      g_autofree char *after = simulate (rand, &scenario, DG_AFTER);
      g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
      hits += scenario.slowdown == 1 ? diff->findings->items->len > 0 : blames_hot (diff);
    }
  g_test_message ("%.0f samples, %u functions, %.0f%% slowed %.1f times%s%s: %u of %d",
                  scenario.n_samples, scenario.n_functions, 100 * scenario.hot_share,
                  scenario.slowdown, scenario.same_count ? ", same count" : "",
                  scenario.uneven_periods ? ", uneven periods" : "", hits, N_TRIALS);
  return (double) hits / N_TRIALS;
}

static void
test_false_findings (void)
{
  g_assert_cmpfloat (measure_rate ((Scenario){ 10, 10, 0.5, 1, FALSE, FALSE }), <=, 0.05);
  g_assert_cmpfloat (measure_rate ((Scenario){ 200, 50, 0.6, 1, FALSE, FALSE }), <=, 0.05);
  g_assert_cmpfloat (measure_rate ((Scenario){ 500, 20, 0.1, 1, FALSE, TRUE }), <=, 0.05);
  g_assert_cmpfloat (measure_rate ((Scenario){ 1e6, 200, 0.1, 1, FALSE, FALSE }), <=, 0.05);
}

static void
test_planted_slowdown (void)
{
  g_assert_cmpfloat (measure_rate ((Scenario){ 200, 50, 0.5, 1.8, FALSE, FALSE }), >=, 0.95);
  g_assert_cmpfloat (measure_rate ((Scenario){ 200, 50, 0.6, 1.8, TRUE, FALSE }), >=, 0.95);
  g_assert_cmpfloat (measure_rate ((Scenario){ 1e6, 200, 0.01, 1.1, FALSE, FALSE }), >=, 0.95);
}

static gboolean
self_is_noise (const char *before, const char *after, const char *name)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
  return dg_deltas_is_noise (diff->deltas, dg_test_find_row (diff, name), DG_SELF);
}

static void
test_ten_samples (void)
{
  const char *before = "main;parse 1\nmain;draw 9\n";
  g_assert_false (self_is_noise (before, "main;parse 9\nmain;draw 1\n", "parse"));
  g_assert_true (self_is_noise (before, "main;parse 4\nmain;draw 6\n", "parse"));
  g_assert_true (self_is_noise (before, "main;fresh 2\nmain;draw 9\n", "fresh"));
}

static void
test_total_margin (void)
{
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("a;b 999999\na;c 1\n", "a;b 1001999\na;c 1\n", NULL);
  g_assert_cmpfloat_with_epsilon ((double) dg_deltas_get_total_margin (diff->deltas),
                                  1.96 * sqrt (2002000), 2);
  g_assert_true (dg_deltas_total_is_noise (diff->deltas));
}

static double
critical_count (DgSplit split, double risk)
{
  double count = 0;
  return dg_split_find_critical_count (&split, risk, &count) ? count : -1;
}

/* The values are those of any statistical table. */
static void
test_distributions (void)
{
  g_assert_cmpfloat_with_epsilon (dg_critical_value (0.001, 0), 3.291, 0.001);
  g_assert_cmpfloat_with_epsilon (dg_critical_value (0.05, 1), 12.706, 0.001);
  g_assert_cmpfloat_with_epsilon (dg_critical_value (0.01, 4), 4.604, 0.001);
  g_assert_cmpfloat_with_epsilon (dg_critical_value (0.001, 9), 4.781, 0.001);
  g_assert_cmpfloat (critical_count ((DgSplit){ 5, 0.5, 0 }, 0.05), ==, -1);
  g_assert_cmpfloat (critical_count ((DgSplit){ 20, 0.5, 0 }, 0.05), ==, 15);
  g_assert_cmpfloat (critical_count ((DgSplit){ 100, 0.5, 0 }, 0.01), ==, 64);
  /* Fisher's eight cups of tea: all four right is 1 in 70. */
  g_assert_cmpfloat (critical_count ((DgSplit){ 4, 0.5, 8 }, 2.0 / 69), ==, 4);
  g_assert_cmpfloat (critical_count ((DgSplit){ 4, 0.5, 8 }, 2.0 / 71), ==, -1);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/sampling/distributions", test_distributions);
  g_test_add_func ("/sampling/ten-samples", test_ten_samples);
  g_test_add_func ("/sampling/total-margin", test_total_margin);
  g_test_add_func ("/sampling/false-findings", test_false_findings);
  g_test_add_func ("/sampling/planted-slowdown", test_planted_slowdown);
  return g_test_run ();
}
