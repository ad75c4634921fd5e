#include "analysis/recursion.h"

/* Tarjan's algorithm, with a stack of its own because call chains can be millions deep. */
typedef struct
{
  const DgCall *calls;
  const DgIdGroups *calls_from;
  DgSide side;
  /* Per row: when it was reached, from 1; DG_NO_ID once its component is closed. */
  guint32 *order;
  guint32 *lowest;
  guint32 *next_call;
  guint32 n_reached;
  DgId *path;
  guint32 path_length;
  DgId *open;
  guint32 n_open;
} Search;

static void
enter (Search *search, DgId row)
{
  search->order[row] = search->lowest[row] = ++search->n_reached;
  search->path[search->path_length++] = row;
  search->open[search->n_open++] = row;
}

static void
leave (Search *search, DgId row, DgComparisonSide *result)
{
  if (--search->path_length > 0)
    {
      guint32 *callers_lowest = &search->lowest[search->path[search->path_length - 1]];
      *callers_lowest = MIN (*callers_lowest, search->lowest[row]);
    }
  if (search->lowest[row] != search->order[row])
    return;

  const DgId cycle = search->open[search->n_open - 1] == row ? DG_NO_ID : result->n_cycles++;
  DgId member;
  do
    {
      member = search->open[--search->n_open];
      search->order[member] = DG_NO_ID;
      result->cycle_of_row[member] = cycle;
    }
  while (member != row);
}

static void
search_from (Search *search, DgId root, DgComparisonSide *result)
{
  enter (search, root);
  while (search->path_length > 0)
    {
      const DgId row = search->path[search->path_length - 1];
      const DgIdList calls = dg_id_groups_get (search->calls_from, row);
      if (search->next_call[row] == calls.n)
        {
          leave (search, row, result);
          continue;
        }
      const DgCall *call = &search->calls[calls.ids[search->next_call[row]++]];
      if (!call->present[search->side])
        continue;
      if (search->order[call->callee] == 0)
        enter (search, call->callee);
      else
        search->lowest[row] = MIN (search->lowest[row], search->order[call->callee]);
    }
}

static void
find_cycles (DgComparisonSide *result, DgSide side, gsize n, const DgCall *calls,
             const DgIdGroups *calls_from)
{
  g_autofree guint32 *memory = g_new0 (guint32, 5 * n + 1);
  Search search = {
    .calls = calls,
    .calls_from = calls_from,
    .side = side,
    .order = memory,
    .lowest = memory + n,
    .next_call = memory + 2 * n,
    .path = memory + 3 * n,
    .open = memory + 4 * n,
  };
  result->cycle_of_row = g_new0 (DgId, n + 1);
  for (DgId row = 0; row < n; row++)
    if (search.order[row] == 0)
      search_from (&search, row, result);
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
  find_cycles (result, side, n_rows, calls, calls_from);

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
  if (profile->marks_recursion)
    mark_rows_with_several_entries (result, n_rows);
  mark_reentered_rows (result, n_rows);
}
