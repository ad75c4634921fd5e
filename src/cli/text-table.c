#include "cli/text-table.h"

#include "model/plain-text.h"

#define GAP 2U
/* On a narrow terminal, lines wrap rather than lose their names. */
#define LEAST_LAST_COLUMN 24U

typedef struct
{
  DgAlign align;
  gsize width;
} Column;

typedef struct
{
  char *text;
  DgTone tone;
} Cell;

struct DgTextTable
{
  GArray *columns;
  /* The first row holds the titles. */
  GArray *cells;
  gboolean has_titles;
};

static void
clear_cell (gpointer data)
{
  g_free (((Cell *) data)->text);
}

DgTextTable *
dg_text_table_new (void)
{
  DgTextTable *table = g_new0 (DgTextTable, 1);
  table->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  table->cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  g_array_set_clear_func (table->cells, clear_cell);
  return table;
}

void
dg_text_table_free (DgTextTable *table)
{
  g_array_unref (table->columns);
  g_array_unref (table->cells);
  g_free (table);
}

void
dg_text_table_add_column (DgTextTable *table, const char *title, DgAlign align)
{
  const Column column = { .align = align };
  g_array_append_val (table->columns, column);
  dg_text_table_add_cell (table, DG_TONE_FAINT, title != NULL ? title : "");
  table->has_titles |= title != NULL && *title != '\0';
}

void
dg_text_table_add_cell (DgTextTable *table, DgTone tone, const char *text)
{
  const Cell cell = { dg_plain_text (text, 0), tone };
  Column *column = &g_array_index (table->columns, Column, table->cells->len % table->columns->len);
  const gsize width = dg_terminal_measure (cell.text);
  column->width = MAX (column->width, width);
  g_array_append_val (table->cells, cell);
}

static void
write_row (const DgTextTable *table, const Cell *cells, const DgTextTarget *target)
{
  /* Spaces wait for the next text, so that no line ends in them. */
  gsize spaces = 0, start = 0;
  for (guint i = 0; i < table->columns->len; i++)
    {
      const Column *column = &g_array_index (table->columns, Column, i);
      if (column->width == 0)
        continue;
      const gsize padding = column->width - dg_terminal_measure (cells[i].text);
      start += GAP;
      spaces += GAP + (column->align == DG_ALIGN_RIGHT ? padding : 0);
      if (*cells[i].text != '\0')
        {
          const gboolean cut = target->width > 0 && i + 1 == table->columns->len;
          const gsize room = MAX (target->width, start + LEAST_LAST_COLUMN) - start;
          g_autofree char *text = dg_plain_text (cells[i].text, cut ? room - 1 : 0);
          fprintf (target->stream, "%*s", (int) spaces, "");
          dg_terminal_write (target, cells[i].tone, text);
          spaces = 0;
        }
      spaces += column->align == DG_ALIGN_LEFT ? padding : 0;
      start += column->width;
    }
  putc ('\n', target->stream);
}

void
dg_text_table_write (const DgTextTable *table, const DgTextTarget *target)
{
  const guint n_columns = table->columns->len;
  for (guint i = table->has_titles ? 0 : n_columns;
       i + n_columns <= table->cells->len && n_columns > 0; i += n_columns)
    write_row (table, &g_array_index (table->cells, Cell, i), target);
}
