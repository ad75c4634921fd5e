#include "analysis/findings/call-path.h"

#include <math.h>

#include "analysis/matching/code-role.h"

#define MAX_TRAMPOLINES 4
/* Each step looks at all callers of a function. */
#define MOST_STEPS_TO_TURN_BACK 1000

static DgId
find_main_caller (const DgDeltas *deltas, DgId row, const DgIdMap *on_path)
{
  const DgIdList calls = dg_comparison_get_calls_to (deltas->comparison, row);
  DgId best = DG_NO_ID;
  double best_weight = 0;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgId caller = deltas->comparison->calls[calls.ids[i]].caller;
      const double before = (double) deltas->sides[DG_BEFORE].entry_costs[calls.ids[i]];
      const double after = (double) deltas->sides[DG_AFTER].entry_costs[calls.ids[i]];
      /* The cost decides only where nothing changed. */
      const double weight = fabs (after - before) + 1e-6 * fabs (after + before);
      if (weight > best_weight && dg_id_map_get (on_path, caller) == DG_NO_ID)
        {
          best = caller;
          best_weight = weight;
        }
    }
  return best;
}

static gboolean
is_root (const DgComparison *comparison, DgId row)
{
  const DgIdList calls = dg_comparison_get_calls_to (comparison, row);
  return calls.n == 0 || (calls.n == 1 && comparison->calls[calls.ids[0]].caller == row);
}

/* From @row up to where the run starts. With @turns_back it leaves a cycle that it has gone round,
 * and is empty if there is no way out. */
static GArray *
climb (const DgDeltas *deltas, DgId row, gboolean turns_back)
{
  const guint8 *roles = deltas->comparison->roles;
  g_auto (DgIdMap) seen = { 0 };
  GArray *upward = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_array_append_val (upward, row);
  for (guint n_steps = 0; upward->len > 0; n_steps++)
    {
      const DgId step = g_array_index (upward, DgId, upward->len - 1);
      dg_id_map_set (&seen, step, 0);
      const DgId caller = find_main_caller (deltas, step, &seen);
      if ((roles[step] == DG_ROLE_START && roles[row] != DG_ROLE_LOADER) ||
          (caller == DG_NO_ID && (!turns_back || is_root (deltas->comparison, step))))
        break;
      if (caller != DG_NO_ID)
        g_array_append_val (upward, caller);
      else
        g_array_set_size (upward, n_steps < MOST_STEPS_TO_TURN_BACK ? upward->len - 1 : 0);
    }
  return upward;
}

GArray *
dg_call_path_find (const DgDeltas *deltas, DgId row)
{
  const guint8 *roles = deltas->comparison->roles;
  g_autoptr (GArray) whole = climb (deltas, row, TRUE);
  g_autoptr (GArray) upward = whole->len > 0 ? g_array_ref (whole) : climb (deltas, row, FALSE);
  guint length = upward->len;
  while (length > 1 && roles[row] != DG_ROLE_LOADER &&
         roles[g_array_index (upward, DgId, length - 1)] != DG_ROLE_PROGRAM)
    length--;
  GArray *path = g_array_sized_new (FALSE, FALSE, sizeof (DgId), length);
  while (length-- > 0)
    g_array_append_val (path, g_array_index (upward, DgId, length));
  return path;
}

DgId
dg_look_through_trampolines (const DgComparison *comparison, DgId row)
{
  for (int step = 0; step < MAX_TRAMPOLINES && comparison->roles[row] == DG_ROLE_TRAMPOLINE; step++)
    {
      const DgIdList calls = dg_comparison_get_calls_from (comparison, row);
      DgId target = DG_NO_ID;
      /* A stub also calls the loader, once. */
      for (guint32 i = 0; i < calls.n && calls.n <= 2; i++)
        {
          const DgId callee = comparison->calls[calls.ids[i]].callee;
          if (calls.n == 2 && comparison->roles[callee] == DG_ROLE_TRAMPOLINE)
            continue;
          if (target != DG_NO_ID)
            return row;
          target = callee;
        }
      if (target == DG_NO_ID)
        break;
      row = target;
    }
  return row;
}
