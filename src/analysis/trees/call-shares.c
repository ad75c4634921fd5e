#include "analysis/trees/call-shares.h"

#include <math.h>

#include "analysis/trees/start-up.h"
#include "model/id-heap.h"

/* The start-up code shares some functions with the program, and is an estimate. */
#define ROOT_SLACK 1e-4

typedef struct
{
  double of[DG_N_SIDES];
} Pair;

struct DgCallShares
{
  const DgDeltas *deltas;
  const DgComparison *comparison;
  const guint8 *start_up;
  gboolean keeps_self;
  /* Roots have their measured costs, and not their widths. */
  gboolean measures_roots[DG_N_SIDES];
  /* Callers before callees, as far as cycles allow, and each row's place in that order. */
  DgId *order;
  guint32 *place;
  /* Per row: its cost from callers that come before it, or from none. */
  Pair *entered;
  Pair *as_root;
  /* Per row: its self cost and its share of what it calls. */
  Pair *widths;
};

static gboolean
is_cut (const DgCallShares *shares, DgId call)
{
  const DgCall *ends = &shares->comparison->calls[call];
  return ends->caller == ends->callee ||
         dg_start_up_ends (shares->start_up, shares->deltas, ends->caller, ends->callee);
}

static double
get_entry (const DgCallShares *shares, DgId call, DgSide side)
{
  return is_cut (shares, call) ? 0
                               : fmax ((double) shares->deltas->sides[side].entry_costs[call], 0);
}

/* The part of a row's cost that comes from callers already placed, on the side where that is less.
 */
static double
get_readiness (const DgCallShares *shares, const Pair *incoming, DgId row)
{
  double readiness = 1;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const double all = incoming[row].of[side] + shares->as_root[row].of[side];
      if (all > 0)
        readiness = fmin (readiness, shares->entered[row].of[side] / all);
    }
  return readiness;
}

static void
find_roots (DgCallShares *shares, Pair *incoming)
{
  const DgComparison *comparison = shares->comparison;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      for (DgId call = 0; call < comparison->n_calls; call++)
        {
          const DgId callee = comparison->calls[call].callee;
          incoming[callee].of[side] += get_entry (shares, call, side);
          if (is_cut (shares, call))
            shares->as_root[callee].of[side] +=
                fmax ((double) shares->deltas->sides[side].entry_costs[call], 0);
        }
      for (DgId row = 0; row < comparison->n_rows; row++)
        {
          const double cost = (double) dg_deltas_get_cost (shares->deltas, row, DG_INCLUSIVE, side);
          const double uncalled = cost - incoming[row].of[side];
          double *as_root = &shares->as_root[row].of[side];
          /* A few units are left by rounding, and by calls still running when the program ended. */
          if (uncalled > 0.01 * cost && !shares->deltas->sides[side].approximate[row])
            *as_root = uncalled;
          shares->entered[row].of[side] = *as_root;
        }
    }
}

/* A topological sort that, inside a cycle, gives up the calls that matter least. */
static void
order_rows (DgCallShares *shares)
{
  const DgComparison *comparison = shares->comparison;
  g_autofree Pair *incoming = g_new0 (Pair, comparison->n_rows);
  g_auto (DgIdHeap) heap = { 0 };

  find_roots (shares, incoming);
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      shares->place[row] = DG_NO_ID;
      dg_id_heap_push (&heap, row, get_readiness (shares, incoming, row));
    }

  guint32 n_placed = 0;
  DgWeightedId top;
  while (n_placed < comparison->n_rows && dg_id_heap_pop (&heap, &top))
    {
      if (shares->place[top.id] != DG_NO_ID)
        continue;
      shares->place[top.id] = n_placed;
      shares->order[n_placed++] = top.id;

      const DgIdList calls = dg_comparison_get_calls_from (comparison, top.id);
      for (guint32 i = 0; i < calls.n; i++)
        {
          const DgId callee = comparison->calls[calls.ids[i]].callee;
          if (shares->place[callee] != DG_NO_ID)
            continue;
          for (DgSide side = 0; side < DG_N_SIDES; side++)
            shares->entered[callee].of[side] += get_entry (shares, calls.ids[i], side);
          dg_id_heap_push (&heap, callee, get_readiness (shares, incoming, callee));
        }
    }
}

/* The part of the callee's width that belongs under this call. */
static double
get_width (const DgCallShares *shares, DgId call, DgSide side)
{
  const DgCall *ends = &shares->comparison->calls[call];
  const double entered = shares->entered[ends->callee].of[side];
  if (shares->place[ends->caller] >= shares->place[ends->callee] || entered <= 0)
    return 0;
  return get_entry (shares, call, side) / entered * shares->widths[ends->callee].of[side];
}

static void
sum_widths (DgCallShares *shares)
{
  const DgComparison *comparison = shares->comparison;
  for (guint32 place = comparison->n_rows; place-- > 0;)
    {
      const DgId row = shares->order[place];
      const DgIdList calls = dg_comparison_get_calls_from (comparison, row);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        {
          double width = (double) dg_deltas_get_cost (shares->deltas, row, DG_SELF, side);
          for (guint32 i = 0; i < calls.n; i++)
            width += get_width (shares, calls.ids[i], side);
          shares->widths[row].of[side] = width;
        }
    }
}

DgCallShares *
dg_call_shares_new (const DgDeltas *deltas, const guint8 *start_up, gboolean keeps_self)
{
  const guint32 n_rows = deltas->comparison->n_rows;
  DgCallShares *shares = g_new (DgCallShares, 1);
  *shares = (DgCallShares){ .deltas = deltas,
                            .comparison = deltas->comparison,
                            .start_up = start_up,
                            .keeps_self = keeps_self,
                            .order = g_new0 (DgId, n_rows),
                            .place = g_new0 (guint32, n_rows),
                            .entered = g_new0 (Pair, n_rows),
                            .as_root = g_new0 (Pair, n_rows),
                            .widths = g_new0 (Pair, n_rows) };
  order_rows (shares);
  sum_widths (shares);

  /* Where recursion is not marked, one root can lie inside another. */
  double sums[DG_N_SIDES] = { 0 };
  shares->measures_roots[DG_BEFORE] = shares->measures_roots[DG_AFTER] = !keeps_self;
  for (DgId row = 0; row < n_rows; row++)
    {
      const DgPortion root = dg_call_shares_get_root (shares, row);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        sums[side] += (double) root.costs[side];
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    shares->measures_roots[side] &= fabs (sums[side] - (double) deltas->sides[side].total) <=
                                    n_rows + ROOT_SLACK * fabs (sums[side]);
  return shares;
}

void
dg_call_shares_free (DgCallShares *shares)
{
  g_free (shares->order);
  g_free (shares->place);
  g_free (shares->entered);
  g_free (shares->as_root);
  g_free (shares->widths);
  g_free (shares);
}

guint32
dg_call_shares_get_place (const DgCallShares *shares, DgId row)
{
  return shares->place[row];
}

/* Rounding up could give callees more than their caller has. */
static DgCost
round_down (double cost)
{
  return dg_cost_round (floor (cost + 1e-4));
}

DgPortion
dg_call_shares_get_root (const DgCallShares *shares, DgId row)
{
  DgPortion root = dg_portion_of_row (shares->deltas, row, DG_INCLUSIVE);
  const gboolean is_start_up = shares->start_up != NULL && shares->start_up[row];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const double entered = shares->entered[row].of[side];
      const double as_root = shares->as_root[row].of[side];
      if (shares->measures_roots[side] && !is_start_up && !root.is_estimate[side] &&
          (entered > 0 || root.costs[side] == 0))
        root.costs[side] = dg_cost_round (as_root);
      else
        {
          root.costs[side] =
              round_down ((entered > 0 ? as_root / entered : 1) * shares->widths[row].of[side]);
          root.is_estimate[side] = root.costs[side] != 0;
        }
    }
  return root;
}

/* Appends an empty part for the other end of each of @calls, and returns the first. */
static DgPortion *
add_parts (const DgCallShares *shares, DgIdList *calls, gboolean upward, const guint8 *is_on_path,
           GArray *parts)
{
  const guint first = parts->len;
  for (guint32 i = 0; i < calls->n; i++)
    {
      const DgCall *call = &shares->comparison->calls[calls->ids[i]];
      const DgPortion part = { .row = upward ? call->caller : call->callee,
                               .source = calls->ids[i] };
      if (!is_on_path[part.row] && !is_cut (shares, part.source))
        g_array_append_val (parts, part);
    }
  calls->n = parts->len - first;
  return calls->n > 0 ? &g_array_index (parts, DgPortion, first) : NULL;
}

/* Gives the @n callees the measured costs of their calls, if those are known to be the parts. */
static gboolean
split_as_measured (const DgCallShares *shares, const DgPortion *part, DgSide side,
                   DgPortion *callees, guint32 n)
{
  const DgSideCosts *costs = &shares->deltas->sides[side];
  DgCost sum = costs->costs[DG_SELF][part->row];
  for (guint32 i = 0; i < n; i++)
    sum = dg_cost_add (sum, costs->call_costs[callees[i].source]);
  /* Under recursion the calls overlap. Normalising rounds each of them. */
  const double slack = costs->factor != 1 ? n : 0;
  if (shares->keeps_self || !dg_portion_is_whole (part, shares->deltas, side) ||
      fabs ((double) dg_cost_delta (sum, part->costs[side])) > slack)
    return FALSE;
  for (guint32 i = 0; i < n; i++)
    callees[i].costs[side] = costs->call_costs[callees[i].source];
  return TRUE;
}

/* What a call cost beyond its width: it led back into a function that was already running. */
static double
get_excess (const DgCallShares *shares, DgId call, DgSide side)
{
  return fmax (
      (double) shares->deltas->sides[side].call_costs[call] - get_width (shares, call, side), 0);
}

/* Returns the fraction of its function's width that @part is. */
static double
split_in_proportion (const DgCallShares *shares, const DgPortion *part, DgSide side,
                     DgPortion *callees, guint32 n)
{
  const DgSideCosts *costs = &shares->deltas->sides[side];
  const double cost = (double) part->costs[side];
  double width = (double) costs->costs[DG_SELF][part->row];
  double excess = 0;
  for (guint32 i = 0; i < n; i++)
    {
      width += get_width (shares, callees[i].source, side);
      excess += get_excess (shares, callees[i].source, side);
    }
  const double fraction = width != 0 ? CLAMP (cost / width, 0, 1) : 0;
  const double beyond = excess > 0 ? CLAMP ((cost - width) / excess, 0, 1) : 0;
  for (guint32 i = 0; i < n; i++)
    {
      const DgId call = callees[i].source;
      const DgCost measured = costs->call_costs[call];
      const DgCost share = round_down (fraction * get_width (shares, call, side) +
                                       beyond * get_excess (shares, call, side));
      callees[i].costs[side] = shares->keeps_self || measured < 0 ? share : MIN (share, measured);
      callees[i].is_estimate[side] = measured != 0 && (cost != 0 || part->is_estimate[side]);
    }
  return fraction;
}

DgPortion
dg_call_shares_split_down (const DgCallShares *shares, const DgPortion *part,
                           const guint8 *is_on_path, GArray *parts)
{
  DgIdList calls = dg_comparison_get_calls_from (shares->comparison, part->row);
  DgPortion *callees = add_parts (shares, &calls, FALSE, is_on_path, parts);
  DgPortion self = dg_portion_of_row (shares->deltas, part->row, DG_SELF);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      if (split_as_measured (shares, part, side, callees, calls.n))
        continue;
      const double fraction = split_in_proportion (shares, part, side, callees, calls.n);
      if (dg_portion_is_whole (part, shares->deltas, side) || self.costs[side] == 0)
        continue;
      self.is_estimate[side] = part->is_estimate[side] || (calls.n > 0 && part->costs[side] != 0);
      self.costs[side] = round_down (fraction * (double) self.costs[side]);
    }
  return self;
}

void
dg_call_shares_split_up (const DgCallShares *shares, const DgPortion *part,
                         const guint8 *is_on_path, GArray *parts)
{
  DgIdList calls = dg_comparison_get_calls_to (shares->comparison, part->row);
  DgPortion *callers = add_parts (shares, &calls, TRUE, is_on_path, parts);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgSideCosts *costs = &shares->deltas->sides[side];
      const double cost = (double) part->costs[side];
      double all = shares->as_root[part->row].of[side];
      for (guint32 i = 0; i < calls.n; i++)
        all += get_entry (shares, callers[i].source, side);
      const gboolean has_all =
          !costs->approximate[part->row] && all == (double) costs->costs[DG_INCLUSIVE][part->row];
      for (guint32 i = 0; i < calls.n; i++)
        {
          const double entry = get_entry (shares, callers[i].source, side);
          if (entry == 0)
            continue;
          callers[i].costs[side] = round_down (fmin (cost / all, 1) * entry);
          callers[i].is_estimate[side] =
              part->is_estimate[side] || (cost != 0 && !(has_all && (entry == all || cost == all)));
        }
    }
}
