/* Simulates a run, and writes what Callgrind would. */
#include "support.h"

#define MOST_DEPTH 12
#define N_FILES 3

typedef struct
{
  gint64 ir;
  gint64 dr;
} Costs;

typedef struct
{
  GRand *rand;
  GString *text;
  guint32 n_functions;
  /* Per function: how many of its activations are on the stack, and its inclusive cost. */
  guint32 *activations;
  gint64 *inclusive;
  gint64 calls_left;
} Run;

/* Every seventh function is a namesake of the one before it, in another file. */
static void
append_name (const Run *run, GString *text, const char *file_key, const char *name_key,
             guint32 function)
{
  g_string_append_printf (text, "%s=/src/file%u.c\n%s=", file_key, function % N_FILES, name_key);
  if (function == 0)
    g_string_append (text, "main");
  else
    g_string_append_printf (text, "work_%u", function % 7 == 0 ? function - 1 : function);
  g_string_append (text, run->activations[function] > 0 ? "'2\n" : "\n");
}

static void
append_costs (Run *run, GString *text, Costs costs, Costs *sum)
{
  g_string_append_printf (text, "%d %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n",
                          g_rand_int_range (run->rand, 1, 40), costs.ir, costs.dr);
  sum->ir += costs.ir;
  sum->dr += costs.dr;
}

static Costs
draw_costs (Run *run)
{
  const gint32 most = 1 << g_rand_int_range (run->rand, 2, 16);
  return (Costs){ g_rand_int_range (run->rand, 1, most),
                  g_rand_int_range (run->rand, 0, most / 2) };
}

static Costs
simulate (Run *run, guint32 function, guint depth)
{
  g_autoptr (GString) block = g_string_new (NULL);
  Costs sum = { 0, 0 };
  append_name (run, block, "fl", "fn", function);
  run->activations[function]++;
  append_costs (run, block, draw_costs (run), &sum);

  for (gint32 n = g_rand_int_range (run->rand, 0, 3);
       run->n_functions > 1 && run->calls_left > 0 && depth < MOST_DEPTH && (depth == 0 || n > 0);
       n--)
    {
      const guint32 callee = (guint32) g_rand_int_range (run->rand, 1, (gint32) run->n_functions);
      run->calls_left--;
      append_name (run, block, "cfi", "cfn", callee);
      g_string_append (block, "calls=1 1\n");
      append_costs (run, block, simulate (run, callee, depth + 1), &sum);
    }
  if (g_rand_int_range (run->rand, 0, 4) == 0)
    {
      g_string_append (block, "fi=/src/inline.h\n");
      append_costs (run, block, draw_costs (run), &sum);
    }

  if (--run->activations[function] == 0)
    run->inclusive[function] += sum.ir;
  g_string_append_printf (run->text, "%s\n", block->str);
  return sum;
}

char *
dg_test_simulate_run (GRand *rand, guint32 n_functions, gint64 *inclusive)
{
  g_autofree guint32 *activations = g_new0 (guint32, n_functions);
  Run run = { rand,
              g_string_new ("version: 1\ncreator: callgrind-3.19.0\ncmd: ./app\npositions: line\n"
                            "events: Ir Dr\n\nob=/bin/app\n"),
              n_functions,
              activations,
              inclusive,
              (gint64) n_functions * 3 };
  const Costs total = simulate (&run, 0, 0);
  g_string_append_printf (run.text, "totals: %" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n", total.ir,
                          total.dr);
  return g_string_free (run.text, FALSE);
}

char *
dg_test_random_profile (GRand *rand, guint32 n_functions)
{
  g_autofree gint64 *inclusive = g_new0 (gint64, MAX (n_functions, 1));
  return dg_test_simulate_run (rand, MAX (n_functions, 1), inclusive);
}
