/* The choice of commits, on random lines whose true costs are known. */
#include "analysis/history/step-search.h"

#define N_LINES 500
#define MOST_COMMITS 3000

typedef struct
{
  guint32 n;
  DgCost costs[MOST_COMMITS];
  gboolean is_broken[MOST_COMMITS];
  DgProbe probes[MOST_COMMITS];
  DgCost margin;
  guint32 n_tried;
} Line;

static guint32
pick (GRand *random, guint32 least, guint32 end)
{
  return (guint32) g_rand_int_range (random, (gint32) least, (gint32) end);
}

static void
add_step (Line *line, guint32 at, DgCost size)
{
  for (guint32 i = at; i < line->n; i++)
    line->costs[i] += size;
}

static void
try_commit (Line *line, guint32 index)
{
  g_assert_cmpint (line->probes[index].state, ==, DG_PROBE_UNTRIED);
  line->probes[index] = (DgProbe){ line->is_broken[index] ? DG_PROBE_SKIPPED : DG_PROBE_MEASURED,
                                   line->costs[index], line->margin };
  line->n_tried++;
}

static DgGap
bisect (Line *line)
{
  try_commit (line, 0);
  try_commit (line, line->n - 1);
  for (guint32 next; (next = dg_gaps_choose_for_bisection (line->probes, line->n)) != DG_NO_ID;)
    try_commit (line, next);
  return dg_gaps_find_largest (line->probes, line->n);
}

static void
test_one_step_among_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int i = 0; i < N_LINES; i++)
    {
      Line line = { .n = pick (random, 2, MOST_COMMITS), .margin = 100 };
      for (guint32 k = 0; k < line.n; k++)
        line.costs[k] = pick (random, 0, 100);
      const guint32 guilty = pick (random, 1, line.n);
      add_step (&line, guilty, g_rand_boolean (random) ? 300 : -300);
      const DgGap gap = bisect (&line);
      g_assert_cmpuint (gap.from, ==, guilty - 1);
      g_assert_cmpuint (gap.to, ==, guilty);
      g_assert_cmpuint (line.n_tried, <=, g_bit_storage (line.n - 1) + 2);
    }
}

static void
test_noise_alone_is_no_step (void)
{
  Line line = { .n = 50, .margin = 100 };
  add_step (&line, 20, 100);
  g_assert_cmpuint (bisect (&line).to, ==, 0);
  g_assert_cmpuint (line.n_tried, ==, 2);
}

static void
test_largest_of_several_and_skips (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  for (int i = 0; i < N_LINES; i++)
    {
      Line line = { .n = pick (random, 2, MOST_COMMITS) };
      const guint32 guilty = pick (random, 1, line.n);
      add_step (&line, guilty, 1000);
      for (int k = 0; k < 9; k++)
        add_step (&line, pick (random, 1, line.n), 100);
      for (guint32 k = 1; k + 1 < line.n; k++)
        line.is_broken[k] = pick (random, 0, 4) == 0;
      const DgGap gap = bisect (&line);
      g_assert_true (gap.from < guilty && guilty <= gap.to);
      for (guint32 k = gap.from + 1; k < gap.to; k++)
        g_assert_true (line.is_broken[k]);
    }
}

static void
test_a_creeping_cost_ends_early (void)
{
  Line line = { .n = MOST_COMMITS };
  for (guint32 i = 0; i < line.n; i++)
    line.costs[i] = i;
  bisect (&line);
  g_assert_cmpuint (line.n_tried, <=, 3 * g_bit_storage (line.n) + 2);
}

static void
test_history_pins_a_step_within_its_budget (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  for (int i = 0; i < N_LINES; i++)
    {
      Line line = { .n = pick (random, 2, i % 2 == 0 ? 40 : MOST_COMMITS) };
      const guint32 guilty = pick (random, 1, line.n);
      add_step (&line, guilty, 1000);
      for (guint32 next; (next = dg_gaps_choose_for_history (line.probes, line.n, 32)) != DG_NO_ID;)
        try_commit (&line, next);
      g_assert_true (line.n <= 32 ? line.n_tried == line.n : line.n_tried <= 32);
      g_assert_cmpint (line.probes[guilty - 1].state, ==, DG_PROBE_MEASURED);
      g_assert_cmpint (line.probes[guilty].state, ==, DG_PROBE_MEASURED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/steps/one-among-noise", test_one_step_among_noise);
  g_test_add_func ("/steps/noise-alone", test_noise_alone_is_no_step);
  g_test_add_func ("/steps/several-and-skips", test_largest_of_several_and_skips);
  g_test_add_func ("/steps/creeping", test_a_creeping_cost_ends_early);
  g_test_add_func ("/steps/history", test_history_pins_a_step_within_its_budget);
  return g_test_run ();
}
