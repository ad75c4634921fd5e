/* What the cells of a table say. All text is translated, plain and safe to show. */
#pragma once

#include "report/number-text.h"
#include "report/table/table.h"
#include "report/tone.h"

#define DG_MAX_PLACE_CHARS 28

typedef struct
{
  /* "" for an empty cell. */
  DgText text;
  DgTone tone;
  /* It is marked as a change within the noise, as a bound, or as divided in proportion. */
  gboolean noise;
  gboolean approximate;
  gboolean is_estimate;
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

/* A file or an object is such a cell too. */
DgNumberCell dg_table_get_number_cell (const DgTable *table, DgTableLine line, DgColumn column,
                                       DgTextStyle style);
gboolean dg_table_has_bars (const DgTable *table, DgColumn column);

/* With DG_ASPECT_DELTA, one cell speaks for both sides. */
DgNameCell dg_table_get_name_cell (const DgTable *table, DgTableLine line, DgAspect aspect);
void dg_name_cell_clear (DgNameCell *cell);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgNameCell, dg_name_cell_clear)
