#include "report/table/figures.h"

#include <math.h>

#include "analysis/noise/noise.h"

static DgFigures
start (const DgDeltas *deltas, DgQuantity quantity)
{
  return (DgFigures){
    .deltas = deltas,
    .quantity = quantity,
    .event = quantity == DG_QUANTITY_CALLS ? NULL : dg_deltas_get_event (deltas),
    .is_fraction = quantity == DG_QUANTITY_PER_CALL,
    .are_shares = deltas->compares_shares && dg_quantity_is_cost (quantity),
  };
}

static gboolean
records (const DgComparison *comparison, DgSide side, DgQuantity quantity)
{
  const DgProfile *profile = dg_comparison_get_profile (comparison, side);
  if (quantity == DG_QUANTITY_CALLS)
    return profile->has_call_counts;
  return quantity != DG_QUANTITY_INCLUSIVE || profile->n_call_sites > 0 ||
         dg_comparison_has_inclusive (comparison);
}

static void
set_integers (DgFigures *figures, const gboolean present[DG_N_SIDES], DgCost before, DgCost after)
{
  figures->has_delta = TRUE;
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const gboolean recorded = records (figures->deltas->comparison, side, figures->quantity);
      figures->known[side] = recorded && present[side];
      figures->has_delta &= recorded;
      figures->exact[side] = side == DG_BEFORE ? before : after;
      figures->value[side] = (double) figures->exact[side];
    }
}

static void
forget_count (DgFigures *figures, DgSide side)
{
  figures->known[side] = figures->has_delta = FALSE;
}

DgFigures
dg_figures_of_row (const DgDeltas *deltas, DgId row, DgQuantity quantity)
{
  const DgComparisonSide *sides = deltas->comparison->sides;
  const gboolean *present = deltas->comparison->rows[row].present;
  const DgMetric metric = dg_quantity_get_metric (quantity);
  DgFigures figures = start (deltas, quantity);

  if (dg_quantity_is_cost (quantity))
    set_integers (&figures, present, dg_deltas_get_cost (deltas, row, metric, DG_BEFORE),
                  dg_deltas_get_cost (deltas, row, metric, DG_AFTER));
  else if (quantity == DG_QUANTITY_CALLS)
    set_integers (&figures, present, sides[DG_BEFORE].call_counts[row],
                  sides[DG_AFTER].call_counts[row]);
  else if (quantity == DG_QUANTITY_PER_CALL)
    {
      for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
        figures.known[side] = dg_deltas_get_cost_per_call (deltas, row, side, &figures.value[side]);
      figures.has_delta =
          figures.known[DG_BEFORE] && figures.known[DG_AFTER] && !deltas->compares_shares;
    }

  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (quantity == DG_QUANTITY_CALLS && sides[side].is_inlined[row])
      forget_count (&figures, side);
  if (quantity == DG_QUANTITY_INCLUSIVE || quantity == DG_QUANTITY_PER_CALL)
    for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
      figures.approximate[side] = deltas->sides[side].approximate[row];
  if (deltas->noise != NULL && dg_quantity_is_cost (quantity))
    {
      figures.has_margin = TRUE;
      figures.margin = dg_deltas_get_margin (deltas, row, metric);
      figures.is_noise = dg_deltas_is_noise (deltas, row, metric);
    }
  return figures;
}

DgFigures
dg_figures_of_call (const DgDeltas *deltas, DgId call, DgQuantity quantity)
{
  const DgCall *ends = &deltas->comparison->calls[call];
  DgFigures figures = start (deltas, quantity);
  if (quantity == DG_QUANTITY_CALLS)
    set_integers (&figures, ends->present, ends->count[DG_BEFORE], ends->count[DG_AFTER]);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (quantity == DG_QUANTITY_CALLS && ends->is_inlined[side])
      forget_count (&figures, side);
  if (quantity != DG_QUANTITY_INCLUSIVE)
    return figures;

  set_integers (&figures, ends->present, deltas->sides[DG_BEFORE].call_costs[call],
                deltas->sides[DG_AFTER].call_costs[call]);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    figures.approximate[side] = deltas->sides[side].approximate[ends->caller] &&
                                deltas->sides[side].approximate[ends->callee];
  figures.has_margin = deltas->noise != NULL;
  figures.margin = dg_deltas_get_call_margin (deltas, call);
  figures.is_noise = dg_deltas_call_is_noise (deltas, call);
  return figures;
}

DgFigures
dg_figures_of_group (const DgDeltas *deltas, const DgRowGroup *group, DgQuantity quantity)
{
  DgFigures figures = start (deltas, quantity);
  if (quantity == DG_QUANTITY_SELF)
    set_integers (&figures, group->present, group->self[DG_BEFORE], group->self[DG_AFTER]);
  figures.is_noise = deltas->noise != NULL && !group->clears_noise;
  return figures;
}

DgFigures
dg_figures_of_node (const DgDeltas *deltas, const DgCallNode *node, DgQuantity quantity)
{
  const DgId row = node->cost.row;
  if (quantity == DG_QUANTITY_CALLS && node->has_all_calls)
    return dg_figures_of_call (deltas, node->cost.source, quantity);
  if (quantity == DG_QUANTITY_CALLS && node->is_row)
    return dg_figures_of_row (deltas, row, quantity);
  DgFigures figures = start (deltas, quantity);
  if (!dg_quantity_is_cost (quantity) || node->is_unmeasured ||
      (quantity == DG_QUANTITY_SELF && row == DG_NO_ID))
    return figures;

  const DgPortion *part = quantity == DG_QUANTITY_SELF ? &node->self : &node->cost;
  const gboolean *present =
      row != DG_NO_ID ? deltas->comparison->rows[row].present : (const gboolean[]){ TRUE, TRUE };
  set_integers (&figures, present, part->costs[DG_BEFORE], part->costs[DG_AFTER]);
  memcpy (figures.is_estimate, part->is_estimate, sizeof figures.is_estimate);
  figures.is_noise = quantity == DG_QUANTITY_SELF ? node->self_is_noise : node->is_noise;
  figures.may_be_noise =
      !figures.is_noise && part->costs[DG_BEFORE] != part->costs[DG_AFTER] &&
      (quantity == DG_QUANTITY_SELF ? part->is_estimate[DG_AFTER] : node->signal == 0);
  return figures;
}

DgFigures
dg_figures_of_event (const DgDeltas *deltas, guint32 index, DgId row, DgQuantity quantity)
{
  const DgSharedEvent *event = &deltas->comparison->events[index];
  const DgDeltas *other =
      quantity != DG_QUANTITY_TOTAL && row != DG_NO_ID ? dg_deltas_get_other (deltas, index) : NULL;
  if (other != NULL)
    return dg_figures_of_row (other, row, quantity);
  DgFigures figures = start (deltas, quantity);
  if (quantity == DG_QUANTITY_TOTAL)
    set_integers (&figures, (const gboolean[]){ TRUE, TRUE }, event->total[DG_BEFORE],
                  event->total[DG_AFTER]);
  figures.event = event;
  figures.may_be_noise = deltas->noise != NULL;
  return figures;
}

DgFigures
dg_figures_of_rate (const DgDeltas *deltas, const DgRate *rate, DgId row, DgQuantity quantity)
{
  DgFigures figures = { .deltas = deltas,
                        .quantity = quantity,
                        .is_fraction = TRUE,
                        .is_rate = TRUE,
                        .may_be_noise = deltas->noise != NULL };
  if (quantity == DG_QUANTITY_TOTAL)
    row = DG_NO_ID;
  else if (row == DG_NO_ID || !dg_quantity_is_cost (quantity))
    return figures;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const double value =
          dg_rate_measure (rate, deltas, row, dg_quantity_get_metric (quantity), side);
      figures.known[side] = isfinite (value);
      figures.value[side] = isfinite (value) ? value : 0;
      figures.is_estimate[side] =
          quantity == DG_QUANTITY_INCLUSIVE && deltas->sides[side].approximate[row];
    }
  figures.has_delta = figures.known[DG_BEFORE] && figures.known[DG_AFTER];
  return figures;
}

void
dg_figures_scale (DgFigures *figures, const DgDeltas *deltas)
{
  const double factor = deltas->sides[DG_AFTER].factor;
  if (factor == 1 || deltas->compares_shares)
    return;
  figures->exact[DG_AFTER] = dg_cost_scale (figures->exact[DG_AFTER], factor);
  figures->value[DG_AFTER] = (double) figures->exact[DG_AFTER];
  figures->may_be_noise = figures->has_margin;
  figures->has_margin = figures->is_noise = FALSE;
}
