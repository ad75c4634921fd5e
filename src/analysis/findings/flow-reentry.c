/* A caller that owns extra calls into a cycle owns the extra inner activations that they start. The
 * way down only follows outer ones, so this takes that cost off the functions that are re-entered.
 */
#include <math.h>

#include "analysis/findings/flow.h"

typedef struct
{
  /* How often other functions start an inner activation of the row. */
  double count[DG_N_SIDES];
  /* The self cost of its inner activations in the cheaper run. */
  double self;
  /* What it owns of its calls into its cycle. */
  double charged;
} Reentry;

static gboolean
stays_in_cycle (const DgFlow *flow, DgId id)
{
  const DgCall *call = &flow->comparison->calls[id];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgId *cycles = flow->comparison->sides[side].cycle_of_row;
      if (cycles[call->caller] != DG_NO_ID && cycles[call->caller] == cycles[call->callee])
        return TRUE;
    }
  return FALSE;
}

static void
count_reentries (const DgFlow *flow, DgSide side, Reentry *rows)
{
  const DgComparisonSide *mapping = &flow->comparison->sides[side];
  for (DgId id = 0; id < mapping->profile->n_call_sites; id++)
    {
      const DgCallSite *site = &mapping->profile->call_sites[id];
      if (mapping->is_inner[site->callee] &&
          mapping->row_of_symbol[site->caller] != mapping->row_of_symbol[site->callee])
        rows[mapping->row_of_symbol[site->callee]].count[side] +=
            (double) site->count * dg_flow_get_count_factor (flow, side);
    }
}

/* Returns, per call, what inner activations spent on it in the cheaper run. */
static double *
measure_inner_costs (const DgFlow *flow, Reentry *rows)
{
  const DgComparisonSide *mapping = &flow->comparison->sides[flow->base];
  const DgProfile *profile = mapping->profile;
  double *costs = g_new0 (double, flow->comparison->n_calls + 1);
  for (DgId id = 0; id < profile->n_symbols; id++)
    if (mapping->is_inner[id])
      rows[mapping->row_of_symbol[id]].self +=
          (double) dg_deltas_read_cost (flow->deltas, flow->base, profile->symbol_costs, id);
  for (DgId id = 0; id < profile->n_call_sites; id++)
    if (mapping->is_inner[profile->call_sites[id].caller] && mapping->call_of_site[id] != DG_NO_ID)
      costs[mapping->call_of_site[id]] +=
          (double) dg_deltas_read_cost (flow->deltas, flow->base, profile->call_site_costs, id);
  return costs;
}

/* Takes up to @explained off *@owned, and the same off *@budget. None changes its sign. */
static void
excuse (double *owned, double explained, double *budget)
{
  if (*owned * explained <= 0 || *budget * explained <= 0)
    return;
  const double part =
      copysign (MIN (fabs (explained), MIN (fabs (*owned), fabs (*budget))), explained);
  *owned -= part;
  *budget -= part;
}

void
dg_flow_excuse_reentries (DgFlow *flow)
{
  const DgComparison *comparison = flow->comparison;
  const DgComparisonSide *base = &comparison->sides[flow->base];
  if (!flow->has_counts || base->n_cycles == 0)
    return;
  g_autofree Reentry *rows = g_new0 (Reentry, comparison->n_rows);
  g_autofree double *cycle_charges = g_new0 (double, base->n_cycles);
  for (DgId id = 0; id < comparison->n_calls; id++)
    {
      const DgId caller = comparison->calls[id].caller;
      if (flow->calls[id].charged != 0 && base->cycle_of_row[caller] != DG_NO_ID &&
          stays_in_cycle (flow, id))
        {
          rows[caller].charged += flow->calls[id].charged;
          cycle_charges[base->cycle_of_row[caller]] += flow->calls[id].charged;
        }
    }
  count_reentries (flow, DG_BEFORE, rows);
  count_reentries (flow, DG_AFTER, rows);
  g_autofree double *inner_costs = measure_inner_costs (flow, rows);

  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      if (rows[row].count[flow->base] <= 0 || base->cycle_of_row[row] == DG_NO_ID)
        continue;
      const double growth = rows[row].count[flow->grown] / rows[row].count[flow->base] - 1;
      double owned_by_others = cycle_charges[base->cycle_of_row[row]] - rows[row].charged;
      excuse (&flow->rows[row].self, rows[row].self * growth, &owned_by_others);
      const DgIdList calls = dg_comparison_get_calls_from (comparison, row);
      for (guint32 i = 0; i < calls.n; i++)
        if (!stays_in_cycle (flow, calls.ids[i]))
          excuse (&flow->calls[calls.ids[i]].charged, inner_costs[calls.ids[i]] * growth,
                  &owned_by_others);
      flow->rows[row].is_excused =
          owned_by_others != cycle_charges[base->cycle_of_row[row]] - rows[row].charged;
    }
}
