/* What holds for the findings of any program. Programs are random, with recursion, and are really
 * run here, so that their profiles are such as Callgrind would write. */
#include <math.h>

#include "analysis/findings/owners.h"
#include "support.h"

#define N_TRIALS 300
#define N_FUNCTIONS 9
#define N_CALLS 3
#define MAX_DEPTH 6

typedef struct
{
  gint64 self;
  int callees[N_CALLS];
  int repeats[N_CALLS];
} Function;

/* Nothing calls the first function, "main". */
typedef struct
{
  Function functions[N_FUNCTIONS];
} Program;

/* Symbols are twice the function, plus one for an activation inside another. */
typedef struct
{
  gint64 self[2 * N_FUNCTIONS];
  gint64 counts[2 * N_FUNCTIONS][2 * N_FUNCTIONS];
  gint64 costs[2 * N_FUNCTIONS][2 * N_FUNCTIONS];
  int active[N_FUNCTIONS];
} Run;

static Program
make_program (GRand *rand)
{
  Program program;
  for (Function *function = program.functions; function < program.functions + N_FUNCTIONS;
       function++)
    {
      function->self = g_rand_int_range (rand, 1, 1000);
      for (int i = 0; i < N_CALLS; i++)
        {
          function->callees[i] = g_rand_int_range (rand, 1, N_FUNCTIONS);
          function->repeats[i] = g_rand_int_range (rand, function == program.functions, 3);
        }
    }
  return program;
}

static gint64
enter (const Program *program, Run *run, int caller, int id,
       int depth) /* NOLINT(misc-no-recursion) */
{
  const Function *function = &program->functions[id];
  const int symbol = 2 * id + (run->active[id]++ > 0);
  gint64 cost = function->self;
  run->self[symbol] += function->self;
  for (int i = 0; i < N_CALLS && depth < MAX_DEPTH; i++)
    for (int k = 0; k < function->repeats[i]; k++)
      cost += enter (program, run, symbol, function->callees[i], depth + 1);
  run->active[id]--;
  if (caller >= 0)
    {
      run->counts[caller][symbol]++;
      run->costs[caller][symbol] += cost;
    }
  return cost;
}

static char *
profile_program (const Program *program)
{
  Run run = { 0 };
  enter (program, &run, -1, 0, 0);
  GString *text = g_string_new ("creator: callgrind-3\nevents: Ir\nob=app\nfl=a.c\n");
  for (int from = 0; from < 2 * N_FUNCTIONS; from++)
    {
      if (run.self[from] != 0)
        g_string_append_printf (text, "fn=%c%s\n%d %" G_GINT64_FORMAT "\n", 'a' + from / 2,
                                from % 2 ? "'2" : "", 10 + from / 2, run.self[from]);
      for (int to = 0; to < 2 * N_FUNCTIONS; to++)
        if (run.counts[from][to] != 0)
          g_string_append_printf (
              text, "cfn=%c%s\ncalls=%" G_GINT64_FORMAT " 1\n%d %" G_GINT64_FORMAT "\n",
              'a' + to / 2, to % 2 ? "'2" : "", run.counts[from][to], 10 + from / 2,
              run.costs[from][to]);
    }
  return g_string_free (text, FALSE);
}

static DgDiff *
compare (const Program *before, const Program *after)
{
  g_autofree char *first = profile_program (before);
  g_autofree char *second = profile_program (after);
  return dg_test_diff_texts (first, second, NULL);
}

static void
edit_at_random (Program *program, GRand *rand)
{
  for (int n = g_rand_int_range (rand, 1, 4); n > 0; n--)
    {
      Function *function = &program->functions[g_rand_int_range (rand, 0, N_FUNCTIONS)];
      const int call = g_rand_int_range (rand, 0, N_CALLS);
      const int what = g_rand_int_range (rand, 0, 3);
      if (what == 0)
        function->self = g_rand_int_range (rand, 1, 5000);
      else if (what == 1)
        function->repeats[call] = g_rand_int_range (rand, 0, 4);
      else
        function->callees[call] = g_rand_int_range (rand, 1, N_FUNCTIONS);
    }
}

static void
assert_sound (const DgDiff *diff)
{
  for (guint i = 0; i < diff->findings->items->len; i++)
    {
      const DgFinding *finding = dg_findings_get (diff->findings, i);
      DgCost sum = 0;
      for (guint k = 0; k < finding->facts->len; k++)
        sum += dg_finding_get_fact (finding, k)->delta;
      g_assert_cmpint (sum, ==, finding->delta);
      if (finding->kind < DG_FINDING_EDIT)
        g_assert_cmpint (ABS (finding->delta), <=,
                         dg_deltas_get_cost (diff->deltas, finding->row, DG_INCLUSIVE,
                                             finding->delta > 0 ? DG_AFTER : DG_BEFORE));
      if (i > 0)
        g_assert_cmpint (ABS (finding->delta), <=,
                         ABS (dg_findings_get (diff->findings, i - 1)->delta));
      g_assert_cmpuint (g_array_index (finding->path, DgId, finding->path->len - 1), ==,
                        finding->row);
    }
}

/* The remainder is whatever is left, so this looks below it: no cost has two owners, or none. */
static void
assert_all_is_owned_once (const DgDiff *diff)
{
  g_auto (DgFlowGraph) graph;
  dg_flow_graph_init (&graph, diff->deltas);
  g_autoptr (GArray) parts = dg_owners_find (&graph, 1);
  double sum = 0;
  for (guint i = 0; i < parts->len; i++)
    sum += g_array_index (parts, DgOwnedPart, i).amount;
  g_assert_cmpfloat_with_epsilon (sum, dg_flow_graph_get_net (&graph), 0.01);
}

static void
assert_mirrors (const DgDiff *diff, const DgDiff *mirror)
{
  g_assert_cmpuint (diff->findings->items->len, ==, mirror->findings->items->len);
  for (guint i = 0; i < diff->findings->items->len; i++)
    {
      const DgFinding *there = dg_findings_get (diff->findings, i);
      const DgFinding *back = dg_findings_get (mirror->findings, i);
      g_assert_cmpstr (diff->comparison->rows[there->row].side_name[DG_BEFORE], ==,
                       mirror->comparison->rows[back->row].side_name[DG_AFTER]);
      g_assert_cmpint (ABS (there->delta + back->delta), <=, 2);
    }
}

static void
test_any_edits (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_findings = 0;
  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      const Program before = make_program (rand);
      Program after = before;
      edit_at_random (&after, rand);
      g_autoptr (DgDiff) diff = compare (&before, &after);
      g_autoptr (DgDiff) mirror = compare (&after, &before);
      assert_sound (diff);
      assert_all_is_owned_once (diff);
      assert_mirrors (diff, mirror);
      n_findings += diff->findings->items->len;
    }
  g_assert_cmpuint (n_findings, >, N_TRIALS / 2);
}

/* Whether the first finding is in function @id, with at least @share of the change. */
static gboolean
blames (const DgDiff *diff, int id, double share)
{
  const DgFinding *first = dg_findings_get (diff->findings, 0);
  return diff->comparison->rows[first->row].name[0] == 'a' + id &&
         (double) first->delta / (double) dg_deltas_get_total_delta (diff->deltas) >= share;
}

static void
test_planted_cost (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      const Program before = make_program (rand);
      const int id = g_rand_int_range (rand, 0, N_FUNCTIONS);
      Program after = before;
      after.functions[id].self += 100000;
      g_autoptr (DgDiff) diff = compare (&before, &after);
      if (dg_deltas_get_total_delta (diff->deltas) == 0)
        continue;
      g_assert_cmpuint (diff->findings->items->len, ==, 1);
      g_assert_true (blames (diff, id, 1));
    }
}

/* Counts alone cannot always tell which member of a cycle makes it turn more. */
static void
test_planted_calls (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  guint n_changed = 0;
  guint n_found = 0;
  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      const Program before = make_program (rand);
      const int id = g_rand_int_range (rand, 0, N_FUNCTIONS);
      Program after = before;
      after.functions[id].repeats[0] += 2;
      g_autoptr (DgDiff) diff = compare (&before, &after);
      n_changed += dg_deltas_get_total_delta (diff->deltas) != 0;
      n_found += diff->findings->items->len > 0 && blames (diff, id, 0.5);
    }
  g_test_message ("%u of %u", n_found, n_changed);
  g_assert_cmpuint (n_found, >=, n_changed * 9 / 10);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/finding-properties/any-edits", test_any_edits);
  g_test_add_func ("/finding-properties/planted-cost", test_planted_cost);
  g_test_add_func ("/finding-properties/planted-calls", test_planted_calls);
  return g_test_run ();
}
