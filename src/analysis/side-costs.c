#include "analysis/side-costs.h"

#include "analysis/stack-costs.h"
#include "model/huge-pages.h"

/* Each turn hands a bound down by one call or more. */
#define MOST_TURNS 16

static void
add_to (DgCost *sum, DgCost cost)
{
  *sum = dg_cost_add (*sum, cost);
}

/* Bounds such as "no part exceeds the whole" only hold without negative costs. */
static gboolean
can_be_negative (const DgProfile *profile, const DgFormula *formula)
{
  for (guint32 i = 0; i < formula->n_terms; i++)
    {
      const DgTerm *term = &formula->terms[i];
      if (term->factor < 0 || profile->totals[term->column] != profile->magnitudes[term->column])
        return TRUE;
    }
  return FALSE;
}

/* @cycle_costs gets each cycle's inclusive cost as a whole, which is exact. */
static void
add_symbols (DgSideCosts *costs, const DgComparisonSide *side, const DgFormula *formula,
             DgCost *cycle_costs)
{
  const DgProfile *profile = side->profile;
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgId row = side->row_of_symbol[id];
      const DgCost cost =
          dg_formula_apply (formula, dg_profile_costs (profile, profile->symbol_costs, id));
      add_to (&costs->total, cost);
      add_to (&costs->costs[DG_SELF][row], cost);
      if (profile->n_frames == 0 && !side->is_inner[id])
        add_to (&costs->costs[DG_INCLUSIVE][row], cost);
      if (side->cycle_of_row[row] != DG_NO_ID)
        add_to (&cycle_costs[side->cycle_of_row[row]], cost);
    }
}

static void
add_call_sites (DgSideCosts *costs, const DgComparisonSide *side, const DgFormula *formula,
                DgCost *cycle_costs)
{
  const DgProfile *profile = side->profile;
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      const DgId caller = side->row_of_symbol[site->caller];
      const DgId callee = side->row_of_symbol[site->callee];
      const gboolean from_outer = !side->is_inner[site->caller];
      const gboolean to_outer = !side->is_inner[site->callee];
      const DgCost cost =
          dg_formula_apply (formula, dg_profile_costs (profile, profile->call_site_costs, id));

      /* An outer symbol of the caller's own row adds its cost by itself. */
      const int weight = from_outer - (to_outer && caller == callee);
      add_to (&costs->costs[DG_INCLUSIVE][caller], weight * cost);

      const DgId cycle = side->cycle_of_row[caller];
      if (cycle != DG_NO_ID && cycle != side->cycle_of_row[callee])
        add_to (&cycle_costs[cycle], cost);

      const DgId call = side->call_of_site[id];
      if (call != DG_NO_ID && !dg_site_may_lie_in_another (side, site))
        add_to (&costs->call_costs[call], cost);
      if (call != DG_NO_ID && to_outer && caller != callee)
        add_to (&costs->entry_costs[call], cost);
    }
}

/* What a function costs, it costs under its callers. For one that is inlined into a recursion, that
 * is far less than the whole cycle. */
static void
bound_by_callers (DgCost *inclusive, const DgComparison *comparison, const DgComparisonSide *side)
{
  gboolean goes_on = TRUE;
  for (int turn = 0; goes_on && turn < MOST_TURNS; turn++)
    {
      goes_on = FALSE;
      for (DgId row = 0; row < comparison->n_rows; row++)
        {
          if (!side->may_nest[row] || !side->is_inlined[row])
            continue;
          const DgIdList calls = dg_comparison_get_calls_to (comparison, row);
          DgCost most = 0;
          for (const DgId *id = calls.ids; id < calls.ids + calls.n; id++)
            if (comparison->calls[*id].caller != row &&
                comparison->calls[*id].present[side - comparison->sides])
              add_to (&most, inclusive[comparison->calls[*id].caller]);
          goes_on |= most < inclusive[row];
          inclusive[row] = MIN (inclusive[row], most);
        }
    }
}

static void
apply_bounds (DgSideCosts *costs, const DgComparison *comparison, const DgComparisonSide *side,
              const DgCost *cycle_costs)
{
  DgCost *inclusive = costs->costs[DG_INCLUSIVE];
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      /* Callgrind's outermost call exceeds the total by the few instructions that end the run. */
      if (inclusive[row] > costs->total && inclusive[row] - costs->total > costs->total / 1000)
        costs->approximate[row] = TRUE;
      if (side->may_nest[row])
        inclusive[row] = MIN (inclusive[row], cycle_costs[side->cycle_of_row[row]]);
      inclusive[row] = MAX (MIN (inclusive[row], costs->total), costs->costs[DG_SELF][row]);
    }
  bound_by_callers (inclusive, comparison, side);
  for (DgId id = 0; id < comparison->n_calls; id++)
    {
      const DgCall *call = &comparison->calls[id];
      DgCost most = costs->total;
      if (side->may_nest[call->callee] || call->caller == call->callee)
        most = inclusive[call->callee];
      if (side->may_nest[call->caller])
        most = MIN (most, inclusive[call->caller]);
      costs->call_costs[id] = MIN (costs->call_costs[id], most);
      costs->entry_costs[id] = MIN (costs->entry_costs[id], most);
    }
}

static void
add_stacks (DgSideCosts *costs, const DgComparison *comparison, DgSide side)
{
  const DgProfile *profile = comparison->sides[side].profile;
  g_autofree DgCost *weights = g_new (DgCost, profile->n_frames);
  for (DgId id = 0; id < profile->n_frames; id++)
    weights[id] = dg_formula_apply (&costs->event->formula[side],
                                    dg_profile_costs (profile, profile->frame_costs, id));
  dg_stacks_accumulate (comparison, side, weights, costs->costs[DG_INCLUSIVE], costs->call_costs,
                        costs->entry_costs);
}

void
dg_side_costs_init (DgSideCosts *costs, const DgComparison *comparison, DgSide side,
                    const DgSharedEvent *event)
{
  const DgComparisonSide *mapping = &comparison->sides[side];
  const DgFormula *formula = &event->formula[side];
  const gsize n_rows = comparison->n_rows;
  *costs = (DgSideCosts){
    .event = event,
    .factor = 1,
    .costs = { dg_dense_new0 (DgCost, n_rows + 1), dg_dense_new0 (DgCost, n_rows + 1) },
    .approximate = g_memdup2 (mapping->may_nest, n_rows + 1),
    .call_costs = dg_dense_new0 (DgCost, (gsize) comparison->n_calls + 1),
    .entry_costs = dg_dense_new0 (DgCost, (gsize) comparison->n_calls + 1),
  };

  g_autofree DgCost *cycle_costs = g_new0 (DgCost, (gsize) mapping->n_cycles + 1);
  add_symbols (costs, mapping, formula, cycle_costs);
  if (mapping->profile->n_frames > 0)
    add_stacks (costs, comparison, side);
  else
    add_call_sites (costs, mapping, formula, cycle_costs);
  if (!can_be_negative (mapping->profile, formula))
    apply_bounds (costs, comparison, mapping, cycle_costs);
}

void
dg_side_costs_scale (DgSideCosts *costs, const DgComparison *comparison, double factor)
{
  if (factor == 1.0)
    return;
  const DgCost scaled_total = dg_cost_scale (costs->total, factor);
  costs->factor = factor;
  costs->total = 0;
  double carry = 0;
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      DgCost *self = &costs->costs[DG_SELF][row];
      DgCost *inclusive = &costs->costs[DG_INCLUSIVE][row];
      const DgCost in_calls = dg_cost_scale (dg_cost_delta (*self, *inclusive), factor);
      if (*self != 0)
        {
          const double exact = (double) *self * factor;
          const DgCost nearest = dg_cost_scale (*self, factor);
          carry += CLAMP (exact - (double) nearest, -0.5, 0.5);
          const DgCost correction = carry > 0.5 ? 1 : carry < -0.5 && nearest != 0 ? -1 : 0;
          carry -= (double) correction;
          *self = dg_cost_add (nearest, correction);
        }
      add_to (&costs->total, *self);
      /* Rounding must not lift a part above the whole. */
      const DgCost whole = dg_cost_scale (*inclusive, factor);
      *inclusive = dg_cost_add (*self, in_calls);
      if (whole == scaled_total && in_calls != 0)
        *inclusive = scaled_total;
    }
  for (DgId call = 0; call < comparison->n_calls; call++)
    {
      costs->call_costs[call] = dg_cost_scale (costs->call_costs[call], factor);
      costs->entry_costs[call] = dg_cost_scale (costs->entry_costs[call], factor);
    }
}

void
dg_side_costs_clear (DgSideCosts *costs)
{
  g_free (costs->costs[DG_SELF]);
  g_free (costs->costs[DG_INCLUSIVE]);
  g_free (costs->approximate);
  g_free (costs->call_costs);
  g_free (costs->entry_costs);
}
