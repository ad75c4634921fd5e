#include "app/comparison/table/table-layout.h"

#include "app/widgets/drawing.h"

#define ROW_PADDING 3
/* Keeps the last column clear of the scroll bar. */
#define END_MARGIN 6
/* In digits. */
#define LEAST_NAME_WIDTH 14
#define PLACE_WIDTH 16
#define BAR_WIDTH 4
#define WIDE_BAR_WIDTH 16
/* The lines that are measured. The largest value stands for those further down. */
#define N_SAMPLES 48

/* The longest that a number of @column gets in this style, whatever the order of the lines, so that
 * sorting does not move the columns. */
static char *
dup_widest_number (const DgTableLayout *layout, DgColumn column)
{
  const DgDeltas *deltas = layout->table->deltas;
  const gboolean is_cost = dg_quantity_is_cost (column.quantity);
  const DgSpelling spelling = dg_aspect_get_info (column.aspect)->spelling;
  const gboolean is_difference = spelling >= DG_SPELL_MARGIN;
  const gboolean in_points =
      spelling == DG_SPELL_POINTS || (deltas->compares_shares && is_cost && is_difference);
  DgText number = { "88.8 ms" };
  if (in_points)
    number = (DgText){ "88.88 pt" };
  else if (!is_cost || dg_deltas_get_event (deltas)->unit == DG_UNIT_COUNT)
    number = (DgText){ "88.8 M" };
  const double largest = column.aspect == DG_ASPECT_DELTA ? layout->table->full_bar[column.quantity]
                                                          : layout->table->largest[column.quantity];
  if (layout->style == DG_TEXT_EXACT && column.quantity != DG_QUANTITY_PER_CALL && !in_points &&
      spelling != DG_SPELL_RATIO)
    number = dg_text_count ((gint64) MIN (largest, (double) (DG_COST_MAX / 2)));

  const DgComparisonSide *sides = deltas->comparison->sides;
  const gboolean may_be_estimate =
      layout->table->tree != NULL && is_cost && !dg_comparison_has_stacks (deltas->comparison);
  const gboolean may_be_bound =
      sides[DG_BEFORE].n_cycles + sides[DG_AFTER].n_cycles > 0 &&
      !sides[DG_AFTER].profile->marks_recursion && !dg_comparison_has_stacks (deltas->comparison) &&
      (column.quantity == DG_QUANTITY_INCLUSIVE || column.quantity == DG_QUANTITY_PER_CALL);
  const gboolean may_be_noise =
      deltas->noise != NULL && is_cost && is_difference && spelling != DG_SPELL_MARGIN;
  return g_strconcat (may_be_noise ? "()" : "", may_be_bound || may_be_estimate ? "≈ " : "",
                      is_difference ? "+" : "", number.text, NULL);
}

static int
measure_numbers (const DgTableLayout *layout, DgColumn column, PangoLayout *text)
{
  const DgTable *table = layout->table;
  g_autofree char *widest = dup_widest_number (layout, column);
  int width = dg_cell_text_measure (text, widest);
  glong n_chars = g_utf8_strlen (widest, -1);
  for (guint32 i = 0; i < MIN (table->n_lines, N_SAMPLES); i++)
    {
      const DgNumberCell cell =
          dg_table_get_number_cell (table, table->lines[i], column, layout->style);
      if (g_utf8_strlen (cell.text.text, -1) <= n_chars)
        continue;
      n_chars = g_utf8_strlen (cell.text.text, -1);
      const int cell_width = dg_cell_text_measure (text, cell.text.text);
      width = MAX (width, cell_width);
    }
  return width;
}

void
dg_table_layout_measure (DgTableLayout *layout, GtkWidget *widget)
{
  g_autoptr (PangoLayout) text = dg_cell_text_new (widget, 1);
  const int digit = dg_cell_text_measure (text, "8");
  pango_layout_get_pixel_size (text, NULL, &layout->row_height);
  layout->row_height += 2 * ROW_PADDING;
  const gboolean has_room =
      layout->table->deltas->comparison->single && layout->table->query.kind == DG_TABLE_FUNCTIONS;
  layout->bar_width = (has_room ? WIDE_BAR_WIDTH : BAR_WIDTH) * digit;

  for (guint i = 0; i < layout->columns.n_items; i++)
    {
      const DgColumn column = layout->columns.items[i];
      layout->least_widths[i] = column.quantity == DG_QUANTITY_NAME ? LEAST_NAME_WIDTH * digit
                                : dg_quantity_is_place (column.quantity)
                                    ? PLACE_WIDTH * digit
                                    : measure_numbers (layout, column, text) + 2 * DG_CELL_PADDING;
    }
}

int
dg_table_layout_get_indent (const DgTableLayout *layout, guint index, guint32 level)
{
  /* The levels of a deep tree move closer, to leave room for the names. */
  const int room = layout->edges[index + 1] - layout->edges[index];
  const double step = MIN (DG_EXPANDER_WIDTH, 0.55 * room / MAX (layout->table->depth, 1));
  return layout->edges[index] + DG_NAME_PADDING +
         (layout->table->tree != NULL ? (int) (step * level) : 0);
}

int
dg_table_layout_get_bar_room (const DgTableLayout *layout, guint index)
{
  return layout->shows_bars && dg_table_has_bars (layout->table, layout->columns.items[index])
             ? layout->bar_width + DG_CELL_PADDING
             : 0;
}

static int
get_spare (const DgTableLayout *layout, int width)
{
  int spare = width - END_MARGIN;
  for (guint i = 0; i < layout->columns.n_items; i++)
    spare -= layout->least_widths[i] + dg_table_layout_get_bar_room (layout, i);
  return spare;
}

void
dg_table_layout_spread (DgTableLayout *layout, int width)
{
  layout->shows_bars = TRUE;
  if (get_spare (layout, width) < 0)
    layout->shows_bars = FALSE;

  int spare = get_spare (layout, width);
  int n_names = 0;
  for (guint i = 0; i < layout->columns.n_items; i++)
    n_names += layout->columns.items[i].quantity == DG_QUANTITY_NAME;
  for (guint i = 0; i < layout->columns.n_items; i++)
    {
      const gboolean grows =
          layout->columns.items[i].quantity == DG_QUANTITY_NAME && spare > 0 && n_names > 0;
      const int extra = grows ? spare / n_names-- : 0;
      spare -= extra;
      layout->edges[i + 1] = layout->edges[i] + layout->least_widths[i] +
                             dg_table_layout_get_bar_room (layout, i) + extra;
    }
}

int
dg_table_layout_find_column (const DgTableLayout *layout, double x)
{
  for (guint i = 0; i < layout->columns.n_items; i++)
    if (x >= layout->edges[i] && x < layout->edges[i + 1])
      return (int) i;
  return -1;
}
