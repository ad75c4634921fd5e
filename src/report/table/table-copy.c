#include "report/table/table-copy.h"

#include <string.h>

#include "model/plain-text.h"

static void
copy_name (GString *text, const DgTable *table, DgTableLine line, DgSide side)
{
  const gboolean is_call = table->query.kind != DG_TABLE_FUNCTIONS;
  g_autofree char *name = dg_plain_text (is_call ? table->deltas->comparison->rows[line.row].name
                                                 : dg_table_get_name (table, line, side),
                                         0);
  /* A spreadsheet would take these for a formula, or for the start of a quoted cell. */
  if (name[0] != '\0' && strchr ("=+-@\"", name[0]) != NULL)
    g_string_append_c (text, '\'');
  g_string_append (text, name);
}

static void
copy_number (GString *text, const DgTable *table, DgTableLine line, DgColumn column)
{
  double value = 0;
  if (!dg_table_get_value (table, line, column, &value))
    return;
  const DgFigures figures = dg_table_get_figures (table, line, column.quantity);
  const gboolean is_delta = column.aspect == DG_ASPECT_DELTA;
  if (column.aspect <= DG_ASPECT_DELTA && column.quantity != DG_QUANTITY_PER_CALL &&
      !dg_quantity_is_share (column.quantity, table->deltas))
    {
      g_string_append_printf (
          text, "%" G_GINT64_FORMAT,
          is_delta ? dg_cost_delta (figures.exact[DG_BEFORE], figures.exact[DG_AFTER])
                   : figures.exact[column.aspect]);
      return;
    }
  const DgCost total = table->deltas->sides[DG_BEFORE].total;
  if (is_delta)
    value = dg_figures_get_delta (&figures);
  if (dg_quantity_is_share (column.quantity, table->deltas) && column.aspect <= DG_ASPECT_MARGIN)
    value = total != 0 ? value / (double) total : 0;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.15g", value));
}

char *
dg_table_copy_lines (const DgTable *table, DgIdList positions, const DgColumns *columns)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < columns->n_items; i++)
    {
      g_autofree char *name = dg_column_dup_name (columns->items[i], table->query.kind,
                                                  table->deltas->comparison->single);
      g_string_append_printf (text, "%s%c", name, i + 1 < columns->n_items ? '\t' : '\n');
    }
  for (guint32 n = 0; n < positions.n; n++)
    for (guint i = 0; i < columns->n_items; i++)
      {
        const DgTableLine line = table->lines[positions.ids[n]];
        if (columns->items[i].quantity == DG_QUANTITY_NAME)
          copy_name (text, table, line, (DgSide) columns->items[i].aspect);
        else
          copy_number (text, table, line, columns->items[i]);
        g_string_append_c (text, i + 1 < columns->n_items ? '\t' : '\n');
      }
  return g_string_free (text, FALSE);
}
