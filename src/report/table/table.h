/* The lines of a table of functions, calls or events, or of a tree: searched, filtered, grouped and
 * sorted. Immutable and reference-counted. Making one takes linear time, and belongs in a worker.
 */
#pragma once

#include "analysis/table/namesakes.h"
#include "report/table/table-query.h"

typedef struct
{
  /* The function, or the one at the call's other end. DG_NO_ID for a group, an event or the
   * start-up code. */
  DgId row;
  /* The call, the node, the event or after the events a rate; or else the group, which is DG_NO_ID
   * without grouping. */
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
  /* Of a tree: its nodes, its deepest level in sight, and where the largest change led or DG_NO_ID.
   */
  DgCallTree *tree;
  guint32 depth;
  guint32 followed_line;
  gboolean has_estimates;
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
/* Where a line stands among headings, or in a tree. */
typedef struct
{
  guint32 level;
  gboolean can_open;
  gboolean is_open;
} DgOutline;

DgOutline dg_table_get_outline (const DgTable *table, guint32 position);
/* Makes @query open that line if it is closed, and else close it. */
void dg_table_toggle (const DgTable *table, guint32 position, DgTableQuery *query);
/* NULL unless @line is a rate. */
const DgRate *dg_table_get_rate (const DgTable *table, DgTableLine line);
/* The path of the function's file or object, or "". */
const char *dg_table_get_place (const DgTable *table, DgTableLine line, DgQuantity quantity);
/* That of the function, or of the group. "" where a function is absent from that side. */
const char *dg_table_get_name (const DgTable *table, DgTableLine line, DgAspect aspect);
DgFigures dg_table_get_figures (const DgTable *table, DgTableLine line, DgColumn column);
/* What a column of numbers shows and sorts by. */
DgValue dg_table_get_value (const DgTable *table, const DgFigures *figures, DgAspect aspect);

/* The aspect that stands in the place of @aspect, which differs for percentages. */
static inline DgAspect
dg_table_get_shown_aspect (const DgTable *table, DgAspect aspect)
{
  return aspect == DG_ASPECT_DELTA && table->query.relative ? DG_ASPECT_CHANGE : aspect;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgTable, dg_table_unref)
