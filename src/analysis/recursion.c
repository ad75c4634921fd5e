#include "analysis/recursion.h"

#include "model/cycles.h"

typedef struct
{
  const DgCall *calls;
  DgSide side;
} Calls;

static DgId
follow_call (DgId id, gconstpointer data)
{
  const Calls *all = data;
  return all->calls[id].present[all->side] ? all->calls[id].callee : DG_NO_ID;
}

static gboolean
is_same_function (const DgSymbol *a, const DgSymbol *b)
{
  return a->base_name == b->base_name && a->object == b->object && a->file == b->file;
}

/* Callgrind marks recursion per function, so one clone can run inside another unmarked. */
static void
mark_rows_with_several_entries (DgComparisonSide *side, guint32 n_rows)
{
  const DgProfile *profile = side->profile;
  g_autofree const DgSymbol **entry_of_row = g_new0 (const DgSymbol *, (gsize) n_rows + 1);
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      const DgId row = side->row_of_symbol[site->callee];
      if (side->cycle_of_row[row] == DG_NO_ID || side->is_inner[site->callee] ||
          side->row_of_symbol[site->caller] == row)
        continue;
      const DgSymbol *callee = &profile->symbols[site->callee];
      if (entry_of_row[row] == NULL)
        entry_of_row[row] = callee;
      else if (!is_same_function (entry_of_row[row], callee))
        side->may_nest[row] = TRUE;
    }
}

/* One trampoline puts all its users on a cycle, though most are only ever entered once at a time,
 * or by themselves. */
static void
mark_reentered_rows (DgComparisonSide *side, guint32 n_rows)
{
  for (DgId row = 0; row < n_rows; row++)
    side->is_reentered[row] = side->may_nest[row];
  for (DgId id = 0; id < side->profile->n_call_sites; id++)
    {
      const DgCallSite *site = &side->profile->call_sites[id];
      const DgId row = side->row_of_symbol[site->callee];
      if (side->is_inner[site->callee] && side->row_of_symbol[site->caller] != row)
        side->is_reentered[row] = TRUE;
    }
}

void
dg_recursion_find (DgComparisonSide *result, DgSide side, guint32 n_rows, const DgCall *calls,
                   const DgIdGroups *calls_from)
{
  const DgProfile *profile = result->profile;
  result->cycle_of_row =
      dg_find_cycles (n_rows, calls_from, follow_call, &(Calls){ calls, side }, &result->n_cycles);

  g_autofree guint8 *has_outer = g_new0 (guint8, (gsize) n_rows + 1);
  for (DgId id = 0; id < profile->n_symbols; id++)
    has_outer[result->row_of_symbol[id]] |= !profile->symbols[id].nested;
  result->is_inner = g_new (guint8, (gsize) profile->n_symbols + 1);
  for (DgId id = 0; id < profile->n_symbols; id++)
    result->is_inner[id] = profile->symbols[id].nested && has_outer[result->row_of_symbol[id]];

  result->may_nest = g_new0 (guint8, (gsize) n_rows + 1);
  result->is_reentered = g_new0 (guint8, (gsize) n_rows + 1);
  if (profile->n_frames > 0 || result->n_cycles == 0)
    return;
  for (DgId row = 0; row < n_rows; row++)
    result->may_nest[row] =
        result->cycle_of_row[row] != DG_NO_ID && !(profile->marks_recursion && has_outer[row]);
  for (DgId id = 0; id < profile->n_symbols; id++)
    if (profile->symbols[id].may_nest &&
        result->cycle_of_row[result->row_of_symbol[id]] != DG_NO_ID)
      result->may_nest[result->row_of_symbol[id]] = TRUE;
  if (profile->marks_recursion)
    mark_rows_with_several_entries (result, n_rows);
  mark_reentered_rows (result, n_rows);
}
