/* Simulates runs of random programs, built with random choices of what to inline, and holds the
 * costs of the inlined functions to what the simulation counted. */
#include "model/inlined/pieces.h"
#include "support/support.h"

#define N_FUNCTIONS 10
#define N_CALLEES 3
#define MOST_INLINED_DEPTH 4
#define N_PROGRAMS 250

typedef struct
{
  DgCost self[N_FUNCTIONS];
  DgCost inclusive[N_FUNCTIONS];
  gint64 calls[N_FUNCTIONS];
  gboolean is_inlined[N_FUNCTIONS];
} Truth;

typedef struct
{
  /* The program and its input, and then the build. */
  GRand *run;
  guint callees[N_FUNCTIONS][N_CALLEES];
  GRand *build;
  gboolean marks_recursion;

  DgScopes scopes;
  /* From a scope and one of its calls to the scope of the callee. */
  DgIdMap scope_of_call;
  guint n_active[N_FUNCTIONS];
  guint n_really_active[N_FUNCTIONS];
  int calls_left;
  /* Its line numbers are scopes, plus one. */
  GString *text;
  Truth truth;
} Simulation;

/* The first scopes are those of the real functions. */
static DgId
find_scope (Simulation *simulation, DgId parent, guint call, guint callee, guint depth)
{
  const guint64 key = dg_id_pair (parent, call);
  if (dg_id_map_get (&simulation->scope_of_call, key) == DG_NO_ID)
    dg_id_map_set (&simulation->scope_of_call, key,
                   depth < MOST_INLINED_DEPTH && callee % 3 != 0 &&
                           g_rand_int_range (simulation->build, 0, 3) > 0
                       ? dg_scopes_add (&simulation->scopes, (DgScope){ parent, callee, 1, "a.c" })
                       : callee);
  return dg_id_map_get (&simulation->scope_of_call, key);
}

static char *
name_symbol (const Simulation *simulation, guint function)
{
  const gboolean nests = simulation->marks_recursion && simulation->n_really_active[function] > 0;
  return g_strdup_printf ("f%u%s", function, nests ? "'2" : "");
}

static DgCost
run_function (Simulation *simulation, DgId scope, const char *host, guint depth)
{
  const guint function = dg_scopes_get (&simulation->scopes, scope)->function;
  const DgCost self = g_rand_int_range (simulation->run, 1, 100);
  DgCost cost = self;
  g_string_append_printf (simulation->text, "fn=%s\n%u %" G_GINT64_FORMAT "\n", host, scope + 1,
                          self);
  simulation->n_active[function]++;
  simulation->n_really_active[function] += depth == 0;
  for (guint call = 0; call < N_CALLEES; call++)
    {
      if (g_rand_int_range (simulation->run, 0, 5) < 2 || simulation->calls_left-- <= 0)
        continue;
      const guint callee = simulation->callees[function][call];
      if (callee >= N_FUNCTIONS)
        continue;
      const DgId inner = find_scope (simulation, scope, call, callee, depth);
      g_autofree char *symbol = name_symbol (simulation, callee);
      const DgCost below = inner == callee ? run_function (simulation, inner, symbol, 0)
                                           : run_function (simulation, inner, host, depth + 1);
      if (inner == callee)
        g_string_append_printf (simulation->text,
                                "fn=%s\ncfn=%s\ncalls=1 1\n%u %" G_GINT64_FORMAT "\n", host, symbol,
                                scope + 1, below);
      simulation->truth.calls[callee]++;
      simulation->truth.is_inlined[callee] |= inner != callee;
      cost += below;
    }
  simulation->n_really_active[function] -= depth == 0;
  simulation->truth.self[function] += self;
  simulation->truth.inclusive[function] += --simulation->n_active[function] == 0 ? cost : 0;
  return cost;
}

static DgProfile *
simulate (guint32 program, guint32 build, gboolean marks_recursion, Truth *truth)
{
  g_autoptr (GRand) run = g_rand_new_with_seed (program);
  g_autoptr (GRand) choices = g_rand_new_with_seed (build);
  g_autoptr (GString) text =
      g_string_new ("creator: callgrind-3.19.0\nevents: Ir\nob=app\nfl=a.c\n");
  Simulation simulation = { run, .build = choices, marks_recursion, .calls_left = 200,
                            .text = text };
  dg_scopes_init (&simulation.scopes);
  for (guint function = 0; function < N_FUNCTIONS; function++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", function);
      dg_scopes_add_function (&simulation.scopes, name, "a.c", FALSE);
      dg_scopes_add (&simulation.scopes, (DgScope){ DG_NO_ID, function, 0, NULL });
      /* Most calls go down. Nothing calls the first function. */
      for (guint call = 0; call < N_CALLEES; call++)
        simulation.callees[function][call] = (guint) g_rand_int_range (
            run, g_rand_int_range (run, 0, 6) == 0 ? 1 : (gint32) function + 1, N_FUNCTIONS + 1);
    }
  g_string_append_printf (text, "totals: %" G_GINT64_FORMAT "\n",
                          run_function (&simulation, 0, "f0", 0));

  g_autoptr (DgProfile) plain = dg_test_read_text (text->str);
  g_autoptr (DgPieces) pieces = dg_pieces_new (plain);
  for (guint i = 0; i < pieces->pieces->len; i++)
    {
      DgPiece *piece = dg_pieces_get (pieces, i);
      piece->scope = piece->line - 1;
      pieces->sources[piece->symbol].function =
          dg_scopes_get_real_function (&simulation.scopes, piece->scope);
    }
  DgProfile *tables = dg_pieces_assemble (pieces, &simulation.scopes, NULL);
  g_assert_cmpint (tables->totals[0], ==, plain->totals[0]);
  dg_scopes_clear (&simulation.scopes);
  dg_id_map_clear (&simulation.scope_of_call);
  *truth = simulation.truth;
  return dg_profile_new_variant (plain, tables, &(DgWarnings){ 0 });
}

static DgDiff *
compare (const DgProfile *before, const DgProfile *after)
{
  g_autoptr (DgComparison) comparison = dg_comparison_new (before, after, NULL, NULL, NULL);
  return dg_diff_new (comparison, &(DgMeasure){ 0 }, NULL, NULL);
}

static void
test_costs (gconstpointer marks_recursion)
{
  guint n_inlined = 0;
  guint n_exact = 0;
  for (guint32 seed = 0; seed < N_PROGRAMS; seed++)
    {
      Truth truth;
      g_autoptr (DgProfile) profile = simulate (seed, seed, marks_recursion != NULL, &truth);
      g_autoptr (DgDiff) diff = compare (profile, NULL);
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        {
          const gsize function = g_ascii_strtoull (diff->comparison->rows[row].name + 1, NULL, 10);
          const DgCost inclusive = dg_deltas_get_cost (diff->deltas, row, DG_INCLUSIVE, DG_BEFORE);
          const gboolean is_exact = !dg_deltas_is_approximate (diff->deltas, row);
          g_assert_cmpint (dg_deltas_get_cost (diff->deltas, row, DG_SELF, DG_BEFORE), ==,
                           truth.self[function]);
          g_assert_cmpint (inclusive, >=, truth.inclusive[function]);
          g_assert_cmpint (inclusive, <=,
                           is_exact ? truth.inclusive[function] : profile->totals[0]);
          g_assert_true (is_exact || truth.is_inlined[function] ||
                         !profile->plain->marks_recursion);
          g_assert_cmpint (dg_comparison_counts_row (diff->comparison, row, DG_BEFORE), !=,
                           truth.is_inlined[function]);
          g_assert_cmpint (diff->comparison->sides[DG_BEFORE].call_counts[row], ==,
                           truth.is_inlined[function] ? 0 : truth.calls[function]);
          n_inlined += truth.is_inlined[function];
          n_exact += truth.is_inlined[function] && is_exact;
        }
    }
  g_assert_cmpuint (n_inlined, >, N_PROGRAMS);
  g_assert_cmpuint (n_exact, >, n_inlined / 2);
}

static void
test_only_inlining_differs (void)
{
  for (guint32 seed = 0; seed < N_PROGRAMS; seed++)
    {
      Truth truth;
      g_autoptr (DgProfile) before = simulate (seed, 1, TRUE, &truth);
      g_autoptr (DgProfile) after = simulate (seed, 2, TRUE, &truth);
      g_autoptr (DgDiff) diff = compare (before, after);
      g_assert_cmpuint (diff->findings->items->len, ==, 0);
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        if (dg_deltas_is_approximate (diff->deltas, row))
          g_assert_cmpint (dg_deltas_get_delta (diff->deltas, row, DG_SELF), ==, 0);
        else
          g_assert_cmpint (dg_deltas_get_status (diff->deltas, row), ==, DG_STATUS_UNCHANGED);
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_data_func ("/inlined/costs", "marks", test_costs);
  g_test_add_data_func ("/inlined/costs-without-marks", NULL, test_costs);
  g_test_add_func ("/inlined/only-inlining-differs", test_only_inlining_differs);
  return g_test_run ();
}
