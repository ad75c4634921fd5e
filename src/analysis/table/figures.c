#include "analysis/table/figures.h"

#include <math.h>

DgFigures
dg_figures_of_integers (const gboolean present[DG_N_SIDES], DgCost before, DgCost after)
{
  return (DgFigures){
    .known = { present[DG_BEFORE], present[DG_AFTER] },
    .has_delta = TRUE,
    .exact = { before, after },
    .value = { (double) before, (double) after },
  };
}

DgFigures
dg_figures_of_row (const DgDeltas *deltas, DgId row, DgQuantity quantity)
{
  const DgComparisonSide *sides = deltas->comparison->sides;
  const gboolean *present = deltas->comparison->rows[row].present;
  DgFigures figures = { 0 };

  if (dg_quantity_is_cost (quantity))
    {
      const DgMetric metric = dg_quantity_get_metric (quantity);
      figures =
          dg_figures_of_integers (present, dg_deltas_get_cost (deltas, row, metric, DG_BEFORE),
                                  dg_deltas_get_cost (deltas, row, metric, DG_AFTER));
    }
  else if (quantity == DG_QUANTITY_CALLS && dg_comparison_has_call_counts (deltas->comparison))
    figures = dg_figures_of_integers (present, sides[DG_BEFORE].call_counts[row],
                                      sides[DG_AFTER].call_counts[row]);
  else if (quantity == DG_QUANTITY_PER_CALL)
    {
      for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
        figures.known[side] = dg_deltas_get_cost_per_call (deltas, row, side, &figures.value[side]);
      figures.has_delta = figures.known[DG_BEFORE] && figures.known[DG_AFTER];
    }

  if (quantity == DG_QUANTITY_INCLUSIVE || quantity == DG_QUANTITY_PER_CALL)
    for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
      figures.approximate[side] = deltas->sides[side].approximate[row];
  return figures;
}

DgFigures
dg_figures_of_call (const DgDeltas *deltas, DgId call, DgQuantity quantity)
{
  const DgCall *ends = &deltas->comparison->calls[call];
  if (quantity == DG_QUANTITY_CALLS && dg_comparison_has_call_counts (deltas->comparison))
    return dg_figures_of_integers (ends->present, ends->count[DG_BEFORE], ends->count[DG_AFTER]);
  if (quantity != DG_QUANTITY_INCLUSIVE)
    return (DgFigures){ 0 };

  DgFigures figures =
      dg_figures_of_integers (ends->present, deltas->sides[DG_BEFORE].call_costs[call],
                              deltas->sides[DG_AFTER].call_costs[call]);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    figures.approximate[side] = deltas->sides[side].approximate[ends->caller] &&
                                deltas->sides[side].approximate[ends->callee];
  return figures;
}

double
dg_figures_get_delta (const DgFigures *figures)
{
  /* Two integers past 2^53 can differ where their doubles do not. */
  if (figures->exact[DG_BEFORE] != figures->exact[DG_AFTER])
    return (double) dg_cost_delta (figures->exact[DG_BEFORE], figures->exact[DG_AFTER]);
  return figures->has_delta ? figures->value[DG_AFTER] - figures->value[DG_BEFORE] : 0;
}

double
dg_figures_get_change (const DgFigures *figures)
{
  const double delta = dg_figures_get_delta (figures);
  if (figures->value[DG_BEFORE] == 0)
    return delta == 0 ? 0 : copysign (INFINITY, delta);
  return delta / fabs (figures->value[DG_BEFORE]);
}

static gboolean
quantity_exists (DgQuantity quantity, const DgComparison *comparison)
{
  if (quantity == DG_QUANTITY_NAME || quantity == DG_QUANTITY_SELF)
    return TRUE;
  if (quantity != DG_QUANTITY_INCLUSIVE && !dg_comparison_has_call_counts (comparison))
    return FALSE;
  return dg_comparison_has_calls (comparison);
}

gboolean
dg_column_exists (DgColumn column, const DgDeltas *deltas)
{
  if (!quantity_exists (column.quantity, deltas->comparison))
    return FALSE;
  if (column.aspect == DG_ASPECT_AFTER)
    return TRUE;
  if (deltas->comparison->single)
    return FALSE;
  if (column.aspect == DG_ASPECT_BEFORE)
    return TRUE;
  if (column.aspect == DG_ASPECT_DELTA)
    return column.quantity != DG_QUANTITY_NAME &&
           !(column.quantity == DG_QUANTITY_PER_CALL && deltas->compares_shares);
  if (column.aspect == DG_ASPECT_WEIGHTED && deltas->compares_shares)
    return FALSE;
  return dg_quantity_is_cost (column.quantity) &&
         (column.aspect != DG_ASPECT_MARGIN || deltas->noise != NULL);
}
