#include "analysis/trees/start-up.h"

#include <math.h>

#include "analysis/matching/code-role.h"

/* What is left of a cost counts as nothing up to this share. */
#define NEGLIGIBLE 0.01
/* A library's function that costs this share of the total is the program's work. */
#define NOTABLE 0.05

static double
add_sides (DgCost before, DgCost after)
{
  return fabs ((double) before) + fabs ((double) after);
}

static double
weigh_row (const DgDeltas *deltas, DgId row)
{
  return add_sides (dg_deltas_get_cost (deltas, row, DG_INCLUSIVE, DG_BEFORE),
                    dg_deltas_get_cost (deltas, row, DG_INCLUSIVE, DG_AFTER));
}

static double
weigh_call (const DgDeltas *deltas, DgId call)
{
  return add_sides (deltas->sides[DG_BEFORE].entry_costs[call],
                    deltas->sides[DG_AFTER].entry_costs[call]);
}

/* The known start-up functions, and what leads to them or to main() without work of its own. */
static guint8 *
find_candidates (const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  guint8 *candidates = g_new0 (guint8, (gsize) comparison->n_rows + 1);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      candidates[row] = comparison->roles[row] == DG_ROLE_START;
      if (candidates[row] || g_str_equal (comparison->rows[row].name, "main"))
        g_array_append_val (queue, row);
    }
  for (guint next = 0; next < queue->len; next++)
    {
      const DgIdList calls =
          dg_comparison_get_calls_to (comparison, g_array_index (queue, DgId, next));
      for (guint32 i = 0; i < calls.n; i++)
        {
          const DgId caller = comparison->calls[calls.ids[i]].caller;
          if (candidates[caller] ||
              (comparison->roles[caller] == DG_ROLE_PROGRAM &&
               weigh_call (deltas, calls.ids[i]) <= (1 - NEGLIGIBLE) * weigh_row (deltas, caller)))
            continue;
          candidates[caller] = TRUE;
          g_array_append_val (queue, caller);
        }
    }
  return candidates;
}

/* A candidate that the program calls too, as it does to start a thread, is no start-up code. */
guint8 *
dg_start_up_find (const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  guint8 *start_up = g_new0 (guint8, (gsize) comparison->n_rows + 1);
  g_autofree guint8 *candidates = find_candidates (deltas);
  g_autofree double *from_program = g_new0 (double, (gsize) comparison->n_rows + 1);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId call = 0; call < comparison->n_calls; call++)
    from_program[comparison->calls[call].callee] += weigh_call (deltas, call);
  for (DgId row = 0; row < comparison->n_rows; row++)
    if (candidates[row])
      g_array_append_val (queue, row);

  for (guint next = 0; next < queue->len; next++)
    {
      const DgId row = g_array_index (queue, DgId, next);
      if (start_up[row] || from_program[row] > NEGLIGIBLE * weigh_row (deltas, row))
        continue;
      start_up[row] = TRUE;
      const DgIdList calls = dg_comparison_get_calls_from (comparison, row);
      for (guint32 i = 0; i < calls.n; i++)
        {
          const DgId callee = comparison->calls[calls.ids[i]].callee;
          from_program[callee] -= weigh_call (deltas, calls.ids[i]);
          if (candidates[callee])
            g_array_append_val (queue, callee);
        }
    }
  return start_up;
}

gboolean
dg_start_up_ends (const guint8 *start_up, const DgDeltas *deltas, DgId caller, DgId callee)
{
  if (start_up == NULL || !start_up[caller] || start_up[callee])
    return FALSE;
  const DgRole role = deltas->comparison->roles[callee];
  const double total = add_sides (deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total);
  return role == DG_ROLE_PROGRAM ||
         (role != DG_ROLE_LOADER && weigh_row (deltas, callee) >= NOTABLE * total);
}
