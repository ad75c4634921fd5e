#include "report/table/table-copy.h"

#include <string.h>

#include "model/plain-text.h"

static void
copy_name (GString *text, const DgTable *table, DgTableLine line, DgColumn column)
{
  g_autofree char *name = dg_plain_text (dg_quantity_is_place (column.quantity)
                                             ? dg_table_get_place (table, line, column.quantity)
                                             : dg_table_get_name (table, line, column.aspect),
                                         0);
  /* A spreadsheet would take these for a formula, or for the start of a quoted cell. */
  if (name[0] != '\0' && strchr ("=+-@\"", name[0]) != NULL)
    g_string_append_c (text, '\'');
  g_string_append (text, name);
}

static void
copy_number (GString *text, const DgTable *table, DgTableLine line, DgColumn column)
{
  const DgFigures figures = dg_table_get_figures (table, line, column);
  const DgValue value = dg_figures_get_value (&figures, column.aspect, table->query.weights);
  const double number =
      value.is_integer ? dg_deltas_get_share (table->deltas, DG_BEFORE, value.exact) : value.number;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (value.known && value.is_integer && !figures.are_shares)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, value.exact);
  else if (value.known)
    g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.15g", number));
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
        if (dg_quantity_is_text (columns->items[i].quantity))
          copy_name (text, table, line, columns->items[i]);
        else
          copy_number (text, table, line, columns->items[i]);
        g_string_append_c (text, i + 1 < columns->n_items ? '\t' : '\n');
      }
  return g_string_free (text, FALSE);
}
