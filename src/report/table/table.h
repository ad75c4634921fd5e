/* The lines of a table of functions, calls or events: searched, filtered, grouped and sorted.
 * Immutable and reference-counted. Making one takes linear time, and belongs in a worker. */
#pragma once

#include "analysis/table/namesakes.h"
#include "report/table/table-query.h"

typedef struct
{
  /* The function, or the one at the call's other end. DG_NO_ID for a group or an event. */
  DgId row;
  /* The call or the event; or else the group, which is DG_NO_ID without grouping. */
  DgId item;
} DgTableLine;

typedef struct
{
  DgDeltas *deltas;
  DgTableQuery query;

  DgTableLine *lines;
  guint32 n_lines;
  /* Those past the query's limit. */
  guint32 n_omitted;
  /* Of DgRowGroup, or NULL. */
  GArray *groups;
  /* With grouping, per row: its group, or DG_NO_ID for one that is not in the table. */
  DgId *group_of_row;
  /* For dg_get_row_hint(). */
  DgIdMap hints;
  /* How many of the functions that the search found pass each filter. */
  guint32 n_passing[DG_N_FILTERS];
  /* What a full bar stands for: the largest delta, or for one profile the largest value. */
  double full_bar[DG_N_QUANTITIES];
  /* The size of the largest value on either side. */
  double largest[DG_N_QUANTITIES];
} DgTable;

DgTable *dg_table_new (const DgDeltas *deltas, const DgTableQuery *query);
DgTable *dg_table_ref (const DgTable *table);
void dg_table_unref (DgTable *table);

/* The position of @row, or of its group if that is closed. DG_NO_ID if it has neither. */
guint32 dg_table_find_row (const DgTable *table, DgId row);

/* NULL unless @line is a heading. */
const DgRowGroup *dg_table_get_group (const DgTable *table, DgTableLine line);
/* That of the function, or of the group. "" where a function is absent from that side. */
const char *dg_table_get_name (const DgTable *table, DgTableLine line, DgAspect aspect);
DgFigures dg_table_get_figures (const DgTable *table, DgTableLine line, DgQuantity quantity);
/* What a column of numbers shows and sorts by. */
DgValue dg_table_get_value (const DgTable *table, const DgFigures *figures, DgAspect aspect);

/* The aspect that stands in the place of @aspect, which differs for percentages. */
static inline DgAspect
dg_table_get_shown_aspect (const DgTable *table, DgAspect aspect)
{
  return aspect == DG_ASPECT_DELTA && table->query.relative ? DG_ASPECT_CHANGE : aspect;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgTable, dg_table_unref)
