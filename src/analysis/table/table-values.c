/* Reads the values on a line of a table. */
#include "analysis/noise/noise.h"
#include "analysis/table/table.h"

const DgRowGroup *
dg_table_get_group (const DgTable *table, DgTableLine line)
{
  return line.row == DG_NO_ID ? &g_array_index (table->groups, DgRowGroup, line.item) : NULL;
}

const char *
dg_table_get_name (const DgTable *table, DgTableLine line, DgSide side)
{
  const DgRowGroup *group = dg_table_get_group (table, line);
  return group != NULL ? group->name : table->deltas->comparison->rows[line.row].side_name[side];
}

DgFigures
dg_table_get_figures (const DgTable *table, DgTableLine line, DgQuantity quantity)
{
  if (table->query.kind != DG_TABLE_FUNCTIONS)
    return dg_figures_of_call (table->deltas, line.item, quantity);
  const DgRowGroup *group = dg_table_get_group (table, line);
  if (group == NULL)
    return dg_figures_of_row (table->deltas, line.row, quantity);
  if (quantity != DG_QUANTITY_SELF)
    return (DgFigures){ 0 };
  return dg_figures_of_integers (group->present, group->self[DG_BEFORE], group->self[DG_AFTER]);
}

gboolean
dg_table_is_noise (const DgTable *table, DgTableLine line, DgQuantity quantity)
{
  if (table->deltas->noise == NULL || !dg_quantity_is_cost (quantity))
    return FALSE;
  if (table->query.kind != DG_TABLE_FUNCTIONS)
    return dg_deltas_call_is_noise (table->deltas, line.item);
  const DgRowGroup *group = dg_table_get_group (table, line);
  return group != NULL
             ? !group->clears_noise
             : dg_deltas_is_noise (table->deltas, line.row, dg_quantity_get_metric (quantity));
}

gboolean
dg_table_get_margin (const DgTable *table, DgTableLine line, DgQuantity quantity, DgCost *margin)
{
  if (table->deltas->noise == NULL || !dg_quantity_is_cost (quantity) || line.row == DG_NO_ID)
    return FALSE;
  *margin = table->query.kind == DG_TABLE_FUNCTIONS
                ? dg_deltas_get_margin (table->deltas, line.row, dg_quantity_get_metric (quantity))
                : dg_deltas_get_call_margin (table->deltas, line.item);
  return TRUE;
}

static gboolean
get_perf_value (const DgTable *table, DgId row, DgColumn column, double *value)
{
  const DgMetric metric = dg_quantity_get_metric (column.quantity);
  if (column.aspect == DG_ASPECT_RATIO)
    return dg_deltas_get_ratio (table->deltas, row, metric, value);
  *value = column.aspect == DG_ASPECT_SHARE_DELTA
               ? dg_deltas_get_share_delta (table->deltas, row, metric)
               : (double) dg_deltas_get_weighted_delta (table->deltas, row, metric,
                                                        table->query.weights);
  return TRUE;
}

gboolean
dg_table_get_value (const DgTable *table, DgTableLine line, DgColumn column, double *value)
{
  if (column.aspect > DG_ASPECT_MARGIN)
    return line.row != DG_NO_ID && get_perf_value (table, line.row, column, value);
  if (column.aspect == DG_ASPECT_MARGIN)
    {
      DgCost margin = 0;
      const gboolean known = dg_table_get_margin (table, line, column.quantity, &margin);
      *value = (double) margin;
      return known;
    }

  const DgFigures figures = dg_table_get_figures (table, line, column.quantity);
  if (column.aspect != DG_ASPECT_DELTA)
    {
      *value = figures.value[column.aspect];
      return figures.known[column.aspect];
    }
  *value =
      table->query.relative ? dg_figures_get_change (&figures) : dg_figures_get_delta (&figures);
  return figures.has_delta;
}
