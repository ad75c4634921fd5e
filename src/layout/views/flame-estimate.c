#include "layout/views/flame-estimate.h"

#include <math.h>

#include "layout/views/change.h"
#include "layout/views/id-heap.h"

#define MAX_NODES 60000U
/* Of the whole graph. */
#define MIN_SHARE 2e-5

typedef struct
{
  double of[DG_N_SIDES];
} Pair;

typedef struct
{
  const DgDeltas *deltas;
  const DgComparison *comparison;
  /* Callers before callees, as far as cycles allow, and each row's place in that order. */
  DgId *order;
  guint32 *place;
  /* Per row: its cost from callers that come before it, or from none. */
  Pair *entered;
  Pair *as_root;
  /* Per row: its self cost and its share of what it calls. */
  Pair *widths;
} Estimate;

static double
get_entry (const Estimate *estimate, DgId call, DgSide side)
{
  const DgCall *ends = &estimate->comparison->calls[call];
  return ends->caller == ends->callee
             ? 0
             : fmax ((double) estimate->deltas->sides[side].entry_costs[call], 0);
}

/* The part of a row's cost that comes from callers already placed, on the side where that is less.
 */
static double
get_readiness (const Estimate *estimate, const Pair *incoming, DgId row)
{
  double readiness = 1;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const double all = incoming[row].of[side] + estimate->as_root[row].of[side];
      if (all > 0)
        readiness = fmin (readiness, estimate->entered[row].of[side] / all);
    }
  return readiness;
}

static void
find_roots (Estimate *estimate, Pair *incoming)
{
  const DgComparison *comparison = estimate->comparison;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      for (DgId call = 0; call < comparison->n_calls; call++)
        incoming[comparison->calls[call].callee].of[side] += get_entry (estimate, call, side);
      for (DgId row = 0; row < comparison->n_rows; row++)
        {
          const double cost =
              (double) dg_deltas_get_cost (estimate->deltas, row, DG_INCLUSIVE, side);
          const double uncalled = cost - incoming[row].of[side];
          /* A few units are left by rounding, and by calls still running when the program ended. */
          if (uncalled > 0.01 * cost && !estimate->deltas->sides[side].approximate[row])
            estimate->as_root[row].of[side] = estimate->entered[row].of[side] = uncalled;
        }
    }
}

/* A topological sort that, inside a cycle, gives up the calls that matter least. */
static void
order_rows (Estimate *estimate)
{
  const DgComparison *comparison = estimate->comparison;
  g_autofree Pair *incoming = g_new0 (Pair, comparison->n_rows);
  g_auto (DgIdHeap) heap = { 0 };

  find_roots (estimate, incoming);
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      estimate->place[row] = DG_NO_ID;
      dg_id_heap_push (&heap, row, get_readiness (estimate, incoming, row));
    }

  guint32 n_placed = 0;
  DgWeightedId top;
  while (n_placed < comparison->n_rows && dg_id_heap_pop (&heap, &top))
    {
      if (estimate->place[top.id] != DG_NO_ID)
        continue;
      estimate->place[top.id] = n_placed;
      estimate->order[n_placed++] = top.id;

      const DgIdList calls = dg_comparison_get_calls_from (comparison, top.id);
      for (guint32 i = 0; i < calls.n; i++)
        {
          const DgId callee = comparison->calls[calls.ids[i]].callee;
          if (estimate->place[callee] != DG_NO_ID)
            continue;
          for (DgSide side = 0; side < DG_N_SIDES; side++)
            estimate->entered[callee].of[side] += get_entry (estimate, calls.ids[i], side);
          dg_id_heap_push (&heap, callee, get_readiness (estimate, incoming, callee));
        }
    }
}

/* The part of the callee that belongs under this call. */
static double
get_share (const Estimate *estimate, DgId call, DgSide side)
{
  const DgCall *ends = &estimate->comparison->calls[call];
  const double entered = estimate->entered[ends->callee].of[side];
  if (estimate->place[ends->caller] >= estimate->place[ends->callee] || entered <= 0)
    return 0;
  return get_entry (estimate, call, side) / entered;
}

static void
sum_widths (Estimate *estimate)
{
  const DgComparison *comparison = estimate->comparison;
  for (guint32 place = comparison->n_rows; place-- > 0;)
    {
      const DgId row = estimate->order[place];
      const DgIdList calls = dg_comparison_get_calls_from (comparison, row);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        {
          double width = (double) dg_deltas_get_cost (estimate->deltas, row, DG_SELF, side);
          for (guint32 i = 0; i < calls.n; i++)
            width += get_share (estimate, calls.ids[i], side) *
                     estimate->widths[comparison->calls[calls.ids[i]].callee].of[side];
          estimate->widths[row].of[side] = width;
        }
    }
}

typedef struct
{
  GArray *stacks;
  /* Per node: the part of its function's cost that it stands for. */
  GArray *fractions;
  /* Nodes whose callees are still to be added. */
  DgIdHeap open;
  double min_width;
} Growth;

static DgChange
get_change (const Estimate *estimate, DgId row, Pair fraction)
{
  DgCost costs[DG_N_SIDES];
  /* Rounding up could give callees more than their caller has. */
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    costs[side] =
        dg_cost_scale (1, floor (fraction.of[side] * estimate->widths[row].of[side] + 1e-4));
  return dg_change_new (costs[DG_BEFORE], costs[DG_AFTER], FALSE);
}

static void
add_node (Growth *growth, const Estimate *estimate, DgId parent, DgId row, Pair fraction)
{
  const DgChange change = get_change (estimate, row, fraction);
  if (dg_change_get_extent (change) <= (parent == DG_NO_ID ? 0 : growth->min_width))
    return;
  const DgId node = growth->stacks->len;
  DgStackNode stack = { .parent = parent, .row = row };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      stack.costs[DG_SELF][side] = stack.costs[DG_INCLUSIVE][side] = change.costs[side];
      if (parent != DG_NO_ID)
        {
          DgCost *above = &g_array_index (growth->stacks, DgStackNode, parent).costs[DG_SELF][side];
          *above = dg_cost_add (*above, -change.costs[side]);
        }
    }
  g_array_append_val (growth->stacks, stack);
  g_array_append_val (growth->fractions, fraction);
  dg_id_heap_push (&growth->open, node, dg_change_get_extent (change));
}

static Pair
get_root_fraction (const Estimate *estimate, DgId row, DgId focus)
{
  Pair fraction;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const double entered = estimate->entered[row].of[side];
      if (focus != DG_NO_ID)
        fraction.of[side] = row == focus;
      else
        fraction.of[side] = entered > 0 ? estimate->as_root[row].of[side] / entered : 1;
    }
  return fraction;
}

/* The number of paths can be exponential, so the widest come first and the work is capped. */
static GArray *
grow (const Estimate *estimate, DgId focus)
{
  const DgComparison *comparison = estimate->comparison;
  const DgChange whole = focus == DG_NO_ID ? dg_change_of_total (estimate->deltas)
                                           : get_change (estimate, focus, (Pair){ { 1, 1 } });
  Growth growth = { .stacks = g_array_new (FALSE, FALSE, sizeof (DgStackNode)),
                    .fractions = g_array_new (FALSE, TRUE, sizeof (Pair)),
                    .min_width = MIN_SHARE * dg_change_get_extent (whole) };
  for (DgId row = 0; row < comparison->n_rows; row++)
    add_node (&growth, estimate, DG_NO_ID, row, get_root_fraction (estimate, row, focus));

  const guint32 max_nodes = growth.stacks->len + MAX_NODES;
  gint64 calls_left = (gint64) comparison->n_calls + (gint64) 20 * MAX_NODES;
  DgWeightedId top;
  while (growth.stacks->len < max_nodes && calls_left > 0 && dg_id_heap_pop (&growth.open, &top))
    {
      const Pair above = g_array_index (growth.fractions, Pair, top.id);
      const DgIdList calls = dg_comparison_get_calls_from (
          comparison, g_array_index (growth.stacks, DgStackNode, top.id).row);
      calls_left -= calls.n;
      for (guint32 i = 0; i < calls.n; i++)
        {
          Pair fraction;
          for (DgSide side = 0; side < DG_N_SIDES; side++)
            fraction.of[side] = above.of[side] * get_share (estimate, calls.ids[i], side);
          add_node (&growth, estimate, top.id, comparison->calls[calls.ids[i]].callee, fraction);
        }
    }
  g_array_unref (growth.fractions);
  dg_id_heap_clear (&growth.open);
  return growth.stacks;
}

GArray *
dg_flame_estimate (const DgDeltas *deltas, DgId focus)
{
  const guint32 n_rows = deltas->comparison->n_rows;
  g_autofree DgId *order = g_new0 (DgId, n_rows);
  g_autofree guint32 *place = g_new0 (guint32, n_rows);
  g_autofree Pair *entered = g_new0 (Pair, n_rows);
  g_autofree Pair *as_root = g_new0 (Pair, n_rows);
  g_autofree Pair *widths = g_new0 (Pair, n_rows);
  Estimate estimate = { deltas, deltas->comparison, order, place, entered, as_root, widths };

  order_rows (&estimate);
  sum_widths (&estimate);
  return grow (&estimate, focus);
}
