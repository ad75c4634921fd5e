/* Where the columns of a table on screen are. Its headings and its rows share one. */
#pragma once

#include <gtk/gtk.h>

#include "report/table/cells.h"

/* In pixels. */
#define DG_CELL_PADDING 6
#define DG_NAME_PADDING 12
#define DG_EXPANDER_WIDTH 16

typedef struct
{
  /* NULL until the first one is made. */
  DgTable *table;
  DgColumns columns;
  DgTextStyle style;

  /* Room for the widest text that each column can have, without its bars. */
  int least_widths[DG_MAX_COLUMNS];
  /* Like code, a table runs left to right. A column that had to give way ends where it starts. */
  int starts[DG_MAX_COLUMNS];
  int ends[DG_MAX_COLUMNS];
  int width;
  /* Where the columns of After start, or 0 unless the table has one half for each side. */
  int middle;
  /* It has too little room for Before's names, or for a call's values beside their changes. */
  gboolean is_narrow;
  /* How many ranks of lesser columns have given way to the names. */
  int n_dropped;
  int digit_width;
  int bar_width;
  /* Bars give way before a number is cut off. */
  gboolean shows_bars;
  int row_height;
} DgTableLayout;

/* Sets the least widths and the heights for @widget's font. */
void dg_table_layout_measure (DgTableLayout *layout, GtkWidget *widget);
/* Places the columns, giving the names what the numbers leave of @width. They may need more. */
void dg_table_layout_spread (DgTableLayout *layout, int width);
/* Where the expander, or else the name, of a line at @level starts in the column at @index. */
int dg_table_layout_get_indent (const DgTableLayout *layout, guint index, guint32 level);
/* What the bars of the column at @index take at its end, which may be nothing. */
int dg_table_layout_get_bar_room (const DgTableLayout *layout, guint index);
/* The index of the column at @x, or -1. */
int dg_table_layout_find_column (const DgTableLayout *layout, double x);

static inline gboolean
dg_table_layout_shows (const DgTableLayout *layout, guint index)
{
  return layout->ends[index] > layout->starts[index];
}

static inline gboolean
dg_table_layout_has_halves (const DgTableLayout *layout)
{
  return layout->columns.n_items > 0 && layout->table->query.kind == DG_TABLE_FUNCTIONS &&
         layout->columns.items[0].aspect == DG_ASPECT_BEFORE &&
         dg_columns_have (&layout->columns,
                          (DgColumn){ .quantity = DG_QUANTITY_NAME, .aspect = DG_ASPECT_AFTER });
}

static inline int
dg_table_layout_get_half_start (const DgTableLayout *layout, DgSide side)
{
  return side == DG_AFTER ? layout->middle : layout->is_narrow ? layout->starts[1] : 0;
}
