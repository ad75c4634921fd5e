/* What the cells of a table say. All text is translated, plain and safe to show. */
#pragma once

#include "analysis/table/table.h"
#include "report/number-text.h"

typedef struct
{
  /* "" for an empty cell. */
  DgText text;
  /* 1 for more, -1 for less; 0 for no change, for noise and for what is no difference. */
  int direction;
  /* Zero, noise or a margin: it should not catch the eye. */
  gboolean faint;
  gboolean noise;
  /* From -1 to 1. */
  double bar;
} DgNumberCell;

typedef struct
{
  /* NULL where the function is absent. */
  char *name;
  /* "added", "renamed", "inlined into main", "12 functions", "(void*)", or NULL. */
  char *note;
} DgNameCell;

DgNumberCell dg_table_get_number_cell (const DgTable *table, DgTableLine line, DgColumn column,
                                       DgTextStyle style);
gboolean dg_table_has_bars (const DgTable *table, DgColumn column);

DgNameCell dg_table_get_name_cell (const DgTable *table, DgTableLine line, DgSide side);
void dg_name_cell_clear (DgNameCell *cell);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgNameCell, dg_name_cell_clear)
