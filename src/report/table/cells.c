#include "report/table/cells.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/plain-text.h"
#include "report/delta-text.h"

#define MAX_NAME_CHARS 200
#define MAX_NOTE_CHARS 60

static DgText
write_value (const DgTable *table, const DgFigures *figures, DgColumn column, DgTextStyle style)
{
  const DgDeltas *deltas = table->deltas;
  const DgSide side = (DgSide) column.aspect;
  DgText text;
  if (column.quantity == DG_QUANTITY_PER_CALL)
    text = dg_text_mean (figures->value[side], deltas->sides[side].event);
  else if (column.quantity == DG_QUANTITY_CALLS)
    text = dg_text_cost (figures->exact[side], NULL, style);
  else if (table->query.relative)
    text = dg_text_share_of_before (deltas, figures->exact[side]);
  else
    text = dg_text_side_cost (deltas, figures->exact[side], style);
  return figures->approximate[side] ? dg_text_printf ("≤ %s", text.text) : text;
}

static DgText
write_delta (const DgTable *table, const DgFigures *figures, DgQuantity quantity, DgTextStyle style)
{
  const double delta = dg_figures_get_delta (figures);
  const DgCost *exact = figures->exact;
  if (quantity == DG_QUANTITY_PER_CALL && table->query.relative)
    {
      /* Only the proportion matters, so the means go through integers of a fixed size. */
      const double larger = MAX (fabs (figures->value[DG_BEFORE]), fabs (figures->value[DG_AFTER]));
      const double scale = larger > 0 ? 1e15 / larger : 0;
      return dg_text_change (llround (figures->value[DG_BEFORE] * scale),
                             llround (figures->value[DG_AFTER] * scale));
    }
  if (quantity == DG_QUANTITY_PER_CALL)
    return dg_text_signed (delta, dg_text_mean (fabs (delta), dg_deltas_get_event (table->deltas)));
  if (table->query.relative)
    return dg_text_change (exact[DG_BEFORE], exact[DG_AFTER]);
  const DgCost exact_delta = dg_cost_delta (exact[DG_BEFORE], exact[DG_AFTER]);
  if (quantity == DG_QUANTITY_CALLS)
    return dg_text_delta (exact_delta, NULL, style);
  return dg_text_cost_delta (table->deltas, exact_delta, style);
}

static DgText
write_margin (const DgTable *table, DgTableLine line, DgQuantity quantity, DgTextStyle style)
{
  DgCost margin = 0;
  dg_table_get_margin (table, line, quantity, &margin);
  const double before = dg_table_get_figures (table, line, quantity).value[DG_BEFORE];
  if (table->query.relative && before != 0)
    return dg_text_printf ("±%s", dg_text_share ((double) margin / fabs (before)).text);
  return dg_text_printf ("±%s", dg_text_cost_distance (table->deltas, margin, style).text);
}

static DgText
write_perf_value (const DgTable *table, DgId row, DgColumn column, double value, DgTextStyle style)
{
  if (column.aspect == DG_ASPECT_SHARE_DELTA)
    return dg_text_signed (value, dg_text_points (value));
  if (column.aspect == DG_ASPECT_RATIO)
    return dg_text_printf (fabs (value) < 100 ? "×%.2f" : "×%.0f", value);
  const DgCost delta = dg_deltas_get_weighted_delta (
      table->deltas, row, dg_quantity_get_metric (column.quantity), table->query.weights);
  return dg_text_delta (delta, dg_deltas_get_event (table->deltas), style);
}

gboolean
dg_table_has_bars (const DgTable *table, DgColumn column)
{
  if (table->deltas->comparison->single)
    return dg_quantity_is_cost (column.quantity);
  return column.aspect == DG_ASPECT_DELTA &&
         (table->query.kind == DG_TABLE_FUNCTIONS || column.quantity != DG_QUANTITY_CALLS);
}

static double
get_bar (const DgTable *table, const DgFigures *figures, DgColumn column)
{
  const double full = table->full_bar[column.quantity];
  if (!dg_table_has_bars (table, column) || full == 0)
    return 0;
  if (column.aspect != DG_ASPECT_DELTA)
    return figures->value[DG_AFTER] / full;
  const double bar = table->query.relative ? dg_figures_get_change (figures)
                                           : dg_figures_get_delta (figures) / full;
  return CLAMP (bar, -1, 1);
}

DgNumberCell
dg_table_get_number_cell (const DgTable *table, DgTableLine line, DgColumn column,
                          DgTextStyle style)
{
  DgNumberCell cell = { 0 };
  double value = 0;
  if (!dg_table_get_value (table, line, column, &value))
    return cell;
  const DgFigures figures = dg_table_get_figures (table, line, column.quantity);
  cell.bar = get_bar (table, &figures, column);
  if (column.aspect <= DG_ASPECT_AFTER || column.aspect == DG_ASPECT_MARGIN)
    {
      cell.faint = value == 0 || column.aspect == DG_ASPECT_MARGIN;
      cell.text = column.aspect == DG_ASPECT_MARGIN
                      ? write_margin (table, line, column.quantity, style)
                      : write_value (table, &figures, column, style);
      return cell;
    }

  const double change = column.aspect == DG_ASPECT_RATIO ? value - 1 : value;
  cell.text = column.aspect == DG_ASPECT_DELTA
                  ? write_delta (table, &figures, column.quantity, style)
                  : write_perf_value (table, line.row, column, value, style);
  cell.noise = change != 0 && dg_table_is_noise (table, line, column.quantity);
  cell.faint = change == 0 || cell.noise;
  if (!cell.faint)
    cell.direction = change > 0 ? 1 : -1;
  if (change != 0 && (figures.approximate[DG_BEFORE] || figures.approximate[DG_AFTER]))
    cell.text = dg_text_printf ("≈ %s", cell.text.text);
  if (cell.noise)
    cell.text = dg_text_printf ("(%s)", cell.text.text);
  return cell;
}

static DgNameCell
name_group (const DgTable *table, const DgRowGroup *group)
{
  const char *fallback = table->query.grouping == DG_GROUP_CLASS ? _ ("No class") : _ ("Unknown");
  return (DgNameCell){
    .name = dg_plain_text (group->name[0] != '\0' ? group->name : fallback, MAX_NAME_CHARS),
    .note = g_strdup_printf (ngettext ("%s function", "%s functions", group->n_rows),
                             dg_text_count (group->n_rows).text),
  };
}

static char *
note_absence (const DgComparison *comparison, const DgRow *row, DgSide side)
{
  if (row->inlined_into == DG_NO_ID)
    return side == DG_AFTER ? g_strdup (_ ("removed")) : NULL;
  g_autofree char *host = dg_plain_text (comparison->rows[row->inlined_into].name, MAX_NOTE_CHARS);
  return g_strdup_printf (_ ("inlined into %s"), host);
}

static const char *
note_after (const DgRow *row)
{
  if (!row->present[DG_BEFORE])
    return row->inlined_into == DG_NO_ID ? _ ("added") : NULL;
  if (row->pairing == DG_PAIRED_BY_USER)
    return _ ("joined");
  const gboolean renamed = row->pairing == DG_PAIRED_BY_STRUCTURE && !dg_row_is_address (row) &&
                           !g_str_equal (row->side_name[DG_BEFORE], row->side_name[DG_AFTER]);
  return renamed ? _ ("renamed") : NULL;
}

static const char *
note_call (const DgCall *call)
{
  if (!call->present[DG_BEFORE])
    return C_ ("call", "new");
  return call->present[DG_AFTER] ? NULL : C_ ("call", "gone");
}

/* @note, or failing that what tells @row from its namesakes. */
static char *
dup_note (const DgTable *table, DgId row, const char *note)
{
  if (note == NULL)
    note = dg_get_row_hint (table->deltas->comparison, row, &table->hints);
  return note != NULL ? dg_plain_text (note, MAX_NOTE_CHARS) : NULL;
}

DgNameCell
dg_table_get_name_cell (const DgTable *table, DgTableLine line, DgSide side)
{
  const DgComparison *comparison = table->deltas->comparison;
  const DgRowGroup *group = dg_table_get_group (table, line);
  if (group != NULL)
    return name_group (table, group);

  const DgRow *row = &comparison->rows[line.row];
  if (table->query.kind != DG_TABLE_FUNCTIONS)
    return (DgNameCell){ dg_plain_text (row->name, MAX_NAME_CHARS),
                         dup_note (table, line.row, note_call (&comparison->calls[line.item])) };
  if (!row->present[side])
    return (DgNameCell){ NULL, note_absence (comparison, row, side) };
  return (DgNameCell){ dg_plain_text (row->side_name[side], MAX_NAME_CHARS),
                       dup_note (table, line.row, side == DG_AFTER ? note_after (row) : NULL) };
}

void
dg_name_cell_clear (DgNameCell *cell)
{
  g_clear_pointer (&cell->name, g_free);
  g_clear_pointer (&cell->note, g_free);
}
