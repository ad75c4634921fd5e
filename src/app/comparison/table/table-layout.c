#include "app/comparison/table/table-layout.h"

#include "app/widgets/drawing.h"

#define ROW_PADDING 3
/* Keeps the last column clear of the scroll bar. */
#define END_MARGIN 6
/* In digits. */
#define LEAST_NAME_WIDTH 14
/* What a name needs before there is room for the second one, and for bars. */
#define AMPLE_NAME_WIDTH 28
#define FAIR_NAME_WIDTH 22
/* What a name needs in a tree, with its indentation, and in the sidebar. */
#define NESTED_NAME_WIDTH 38
#define CALL_NAME_WIDTH 18
#define PLACE_WIDTH 16
#define BAR_WIDTH 4
#define WIDE_BAR_WIDTH 10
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
      layout->table->query.kind != DG_TABLE_EVENTS &&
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
  layout->digit_width = digit;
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
  const int room = layout->ends[index] - layout->starts[index];
  const double step = MIN (DG_EXPANDER_WIDTH, 0.55 * room / MAX (layout->table->depth, 1));
  return layout->starts[index] + DG_NAME_PADDING +
         (layout->table->tree != NULL ? (int) (step * level) : 0);
}

int
dg_table_layout_get_bar_room (const DgTableLayout *layout, guint index)
{
  return layout->shows_bars && dg_table_has_bars (layout->table, layout->columns.items[index])
             ? layout->bar_width + DG_CELL_PADDING
             : 0;
}

/* The order in which columns give way to the names. */
typedef enum
{
  RANK_COUNT,
  RANK_OTHER_COST,
  RANK_COUNT_CHANGE,
  RANK_OTHER_CHANGE,
  RANK_KEPT,
  /* The user added it, so the table scrolls for it. */
  RANK_EXTRA,
} Rank;

static Rank
get_rank (const DgTableLayout *layout, guint index)
{
  const DgColumn column = layout->columns.items[index];
  const DgTableKind kind = layout->table->query.kind;
  const gboolean is_change = column.aspect == DG_ASPECT_DELTA || column.aspect == DG_ASPECT_MARGIN;
  if (column.event != NULL || column.quantity > DG_QUANTITY_CALLS ||
      (column.aspect > DG_ASPECT_MARGIN && column.aspect != DG_ASPECT_SHARE))
    return RANK_EXTRA;
  if (column.quantity == DG_QUANTITY_CALLS)
    return is_change ? RANK_COUNT_CHANGE : RANK_COUNT;
  if (kind != DG_TABLE_EVENTS &&
      column.quantity == (kind == DG_TABLE_FUNCTIONS ? DG_QUANTITY_INCLUSIVE : DG_QUANTITY_SELF))
    return is_change ? RANK_OTHER_CHANGE : RANK_OTHER_COST;
  return RANK_KEPT;
}

static gboolean
gives_way (const DgTableLayout *layout, guint index)
{
  const DgColumn column = layout->columns.items[index];
  if (column.quantity != DG_QUANTITY_NAME && dg_column_equal (column, layout->table->query.sort))
    return FALSE;
  if ((int) get_rank (layout, index) < layout->n_dropped)
    return TRUE;
  if (!layout->is_narrow)
    return FALSE;
  if (layout->table->deltas->comparison->single)
    return dg_table_kind_is_calls (layout->table->query.kind) &&
           column.quantity == DG_QUANTITY_PER_CALL;
  return dg_table_kind_is_calls (layout->table->query.kind)
             ? column.quantity != DG_QUANTITY_NAME && column.aspect == DG_ASPECT_AFTER
             : index == 0 && dg_table_layout_has_halves (layout);
}

/* What the numbers leave of @width for each name. */
static int
get_name_room (const DgTableLayout *layout, int width)
{
  int room = width - END_MARGIN;
  int n_names = 0;
  for (guint i = 0; i < layout->columns.n_items; i++)
    if (gives_way (layout, i))
      continue;
    else if (layout->columns.items[i].quantity == DG_QUANTITY_NAME)
      n_names++;
    else
      room -= layout->least_widths[i] + dg_table_layout_get_bar_room (layout, i);
  return room / MAX (n_names, 1);
}

static void
drop_lesser_columns (DgTableLayout *layout, int width)
{
  const DgTableKind kind = layout->table->query.kind;
  const int digits = kind == DG_TABLE_TOP_DOWN || kind == DG_TABLE_BOTTOM_UP ? NESTED_NAME_WIDTH
                     : dg_table_kind_is_calls (kind)                         ? CALL_NAME_WIDTH
                                                                             : FAIR_NAME_WIDTH;
  for (guint i = 0; i < layout->columns.n_items; i++)
    if (get_rank (layout, i) == RANK_EXTRA && !gives_way (layout, i))
      width += layout->least_widths[i];
  layout->shows_bars = FALSE;
  while (layout->n_dropped < RANK_KEPT &&
         get_name_room (layout, width) < digits * layout->digit_width)
    layout->n_dropped++;
}

void
dg_table_layout_spread (DgTableLayout *layout, int width)
{
  if (layout->table == NULL)
    return;
  layout->is_narrow = FALSE;
  layout->n_dropped = 0;
  layout->shows_bars = dg_table_layout_has_halves (layout);
  layout->is_narrow = get_name_room (layout, width) <
                      (dg_table_layout_has_halves (layout) ? AMPLE_NAME_WIDTH : FAIR_NAME_WIDTH) *
                          layout->digit_width;
  drop_lesser_columns (layout, width);
  layout->shows_bars = layout->n_dropped == 0;
  layout->shows_bars &= get_name_room (layout, width) >= FAIR_NAME_WIDTH * layout->digit_width;

  const int name_room = get_name_room (layout, width);
  /* After's name takes the place of Before's. */
  const gboolean name_leads = layout->is_narrow && dg_table_layout_has_halves (layout);
  int x = name_leads ? MAX (name_room, layout->least_widths[0]) : 0;
  layout->middle = 0;
  for (guint i = 0; i < layout->columns.n_items; i++)
    {
      const gboolean is_name = layout->columns.items[i].quantity == DG_QUANTITY_NAME;
      const int room = gives_way (layout, i) ? 0
                       : is_name
                           ? MAX (name_room, layout->least_widths[name_leads ? 0 : i])
                           : layout->least_widths[i] + dg_table_layout_get_bar_room (layout, i);
      if (is_name && i > 0)
        layout->middle = x;
      layout->starts[i] = is_name && name_leads ? 0 : x;
      layout->ends[i] = layout->starts[i] + room;
      x = MAX (x, layout->ends[i]);
    }
  layout->width = x;
}

int
dg_table_layout_find_column (const DgTableLayout *layout, double x)
{
  for (guint i = 0; i < layout->columns.n_items; i++)
    if (x >= layout->starts[i] && x < layout->ends[i])
      return (int) i;
  return -1;
}
