#include "analysis/findings/call-path.h"

#include <math.h>

#include "analysis/matching/code-role.h"

#define MAX_TRAMPOLINES 4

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

GArray *
dg_call_path_find (const DgDeltas *deltas, DgId row)
{
  const guint8 *roles = deltas->comparison->roles;
  g_auto (DgIdMap) on_path = { 0 };
  g_autoptr (GArray) upward = g_array_new (FALSE, FALSE, sizeof (DgId));
  guint length = 1;
  for (DgId step = row; step != DG_NO_ID; step = find_main_caller (deltas, step, &on_path))
    {
      dg_id_map_set (&on_path, step, 0);
      g_array_append_val (upward, step);
      if (roles[step] == DG_ROLE_PROGRAM || roles[row] == DG_ROLE_LOADER)
        length = upward->len;
      else if (roles[step] == DG_ROLE_START)
        break;
    }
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
