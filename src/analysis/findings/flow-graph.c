/* The order and the roles of the rows, and paths through them. */
#include <math.h>

#include "analysis/findings/flow.h"

#define MAX_TRAMPOLINES 4

typedef struct
{
  DgId row;
  guint32 n_visited;
} Visit;

static gboolean
is_root (const DgFlow *flow, DgId row)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  for (guint32 i = 0; i < calls.n; i++)
    if (dg_flow_call_enters (flow, calls.ids[i]))
      return FALSE;
  return TRUE;
}

/* Depth first. A row is placed, from the end of the order, once all of its callees are. */
static void
place_from (DgFlow *flow, DgId root, Visit *stack, guint32 *n_free)
{
  guint32 depth = 0;
  stack[depth++] = (Visit){ root, 0 };
  flow->place[root] = 0;
  while (depth > 0)
    {
      Visit *visit = &stack[depth - 1];
      const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, visit->row);
      if (visit->n_visited == calls.n)
        {
          flow->place[visit->row] = --*n_free;
          flow->order[*n_free] = visit->row;
          depth--;
          continue;
        }
      const DgId call = calls.ids[visit->n_visited++];
      const DgId callee = flow->comparison->calls[call].callee;
      if (flow->place[callee] == DG_NO_ID && dg_flow_call_enters (flow, call))
        {
          flow->place[callee] = 0;
          stack[depth++] = (Visit){ callee, 0 };
        }
    }
}

static void
find_order (DgFlow *flow)
{
  const guint32 n_rows = flow->comparison->n_rows;
  g_autofree Visit *stack = g_new (Visit, n_rows + 1);
  guint32 n_free = n_rows;
  for (DgId row = 0; row < n_rows; row++)
    flow->place[row] = DG_NO_ID;
  for (DgId row = 0; row < n_rows; row++)
    if (is_root (flow, row))
      place_from (flow, row, stack, &n_free);
  for (DgId row = 0; row < n_rows; row++)
    if (flow->place[row] == DG_NO_ID)
      place_from (flow, row, stack, &n_free);
}

/* What only the allocator or only the collector calls is part of it, whatever its name. */
static DgRole
inherit_role (const DgFlow *flow, DgId row)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  DgRole role = DG_ROLE_PROGRAM;
  for (guint32 i = 0; i < calls.n; i++)
    {
      if (!dg_flow_call_enters (flow, calls.ids[i]))
        continue;
      const DgRole above = flow->roles[flow->comparison->calls[calls.ids[i]].caller];
      if ((above != DG_ROLE_ALLOCATOR && above != DG_ROLE_COLLECTOR) ||
          (role != DG_ROLE_PROGRAM && role != above))
        return DG_ROLE_PROGRAM;
      role = above;
    }
  return role;
}

static void
inherit_roles (DgFlow *flow)
{
  gboolean has_runtime = FALSE;
  for (DgId id = 0; id < flow->comparison->n_rows; id++)
    {
      const DgRole role = flow->roles[id] = flow->comparison->roles[id];
      has_runtime |= role == DG_ROLE_ALLOCATOR || role == DG_ROLE_COLLECTOR;
    }

  for (guint32 i = 0; has_runtime && i < flow->comparison->n_rows; i++)
    {
      const DgRole inherited = inherit_role (flow, flow->order[i]);
      if (inherited != DG_ROLE_PROGRAM)
        flow->roles[flow->order[i]] = (guint8) inherited;
    }
}

/* A sampler's stacks have other roots and other steps than the calls that Callgrind records. */
static gboolean
has_comparable_calls (const DgComparison *comparison)
{
  return dg_comparison_has_calls (comparison) &&
         (comparison->sides[DG_BEFORE].profile->n_frames > 0) ==
             (comparison->sides[DG_AFTER].profile->n_frames > 0);
}

static double *
count_calls (const DgDeltas *deltas, DgSide side)
{
  const DgComparison *comparison = deltas->comparison;
  const DgComparisonSide *own = &comparison->sides[side];
  double *counts = g_new0 (double, comparison->n_calls + 1);
  for (DgId id = 0; id < own->profile->n_call_sites; id++)
    {
      const DgCallSite *site = &own->profile->call_sites[id];
      if (own->call_of_site[id] != DG_NO_ID && !dg_site_may_lie_in_another (own, site))
        counts[own->call_of_site[id]] += (double) site->count;
    }
  /* A call that began before the counters were zeroed, or in an earlier dump, has only a cost. */
  for (DgId call = 0; call < comparison->n_calls; call++)
    if (counts[call] == 0 && deltas->sides[side].call_costs[call] != 0)
      counts[call] = 1;
  return counts;
}

void
dg_flow_init (DgFlow *flow, const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  const DgSide base = dg_deltas_get_total_delta (deltas) >= 0 ? DG_BEFORE : DG_AFTER;
  *flow = (DgFlow){
    .deltas = deltas,
    .comparison = comparison,
    .base = base,
    .grown = dg_side_other (base),
    .has_calls = has_comparable_calls (comparison),
    .order = g_new0 (DgId, comparison->n_rows + 1),
    .place = g_new (guint32, comparison->n_rows + 1),
    .roles = g_new0 (guint8, comparison->n_rows + 1),
    .rows = g_new (DgRowFlow, comparison->n_rows + 1),
    .calls = g_new (DgCallFlow, comparison->n_calls + 1),
  };
  flow->has_counts = flow->has_calls && dg_comparison_has_call_counts (comparison);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    flow->counts[side] = count_calls (deltas, side);
  find_order (flow);
  inherit_roles (flow);
}

void
dg_flow_clear (DgFlow *flow)
{
  g_free (flow->order);
  g_free (flow->place);
  g_free (flow->roles);
  g_free (flow->counts[DG_BEFORE]);
  g_free (flow->counts[DG_AFTER]);
  g_free (flow->rows);
  g_free (flow->calls);
}

static DgId
find_main_caller (const DgFlow *flow, DgId row, const guint8 *is_on_path)
{
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  DgId best = DG_NO_ID;
  double best_weight = -1;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgId caller = flow->comparison->calls[calls.ids[i]].caller;
      const double base = dg_flow_get_entry_cost (flow, calls.ids[i], flow->base);
      const double grown = dg_flow_get_entry_cost (flow, calls.ids[i], flow->grown);
      /* The cost decides only where nothing changed. */
      const double weight = fabs (grown - base) + 1e-6 * fabs (grown + base);
      if (weight > best_weight && !is_on_path[caller] && dg_flow_call_enters (flow, calls.ids[i]))
        {
          best = caller;
          best_weight = weight;
        }
    }
  return best;
}

DgId *
dg_flow_find_path (const DgFlow *flow, DgId row, guint32 *length)
{
  g_autofree guint8 *is_on_path = g_new0 (guint8, flow->comparison->n_rows);
  g_autoptr (GArray) upward = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (; row != DG_NO_ID; row = find_main_caller (flow, row, is_on_path))
    {
      is_on_path[row] = TRUE;
      g_array_append_val (upward, row);
    }
  *length = upward->len;
  DgId *path = g_new (DgId, upward->len);
  for (guint i = 0; i < upward->len; i++)
    path[i] = g_array_index (upward, DgId, upward->len - 1 - i);
  return path;
}

DgId
dg_flow_look_through (const DgFlow *flow, DgId row)
{
  for (int step = 0; step < MAX_TRAMPOLINES && flow->roles[row] == DG_ROLE_TRAMPOLINE; step++)
    {
      const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, row);
      DgId target = DG_NO_ID;
      /* A stub also calls the loader, once. */
      for (guint32 i = 0; i < calls.n && calls.n <= 2; i++)
        {
          const DgId callee = flow->comparison->calls[calls.ids[i]].callee;
          if (calls.n == 2 && flow->roles[callee] == DG_ROLE_TRAMPOLINE)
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
