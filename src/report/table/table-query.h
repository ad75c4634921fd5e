/* Which lines a table has, and in what order. A zeroed struct asks for all functions, by name. */
#pragma once

#include "report/number-text.h"
#include "report/table/columns.h"

/* Slower and faster leave out noise. They go by the self cost while the table is sorted by it,
 * and else by the inclusive cost. */
typedef enum
{
  DG_FILTER_ALL,
  DG_FILTER_SLOWER,
  DG_FILTER_FASTER,
  DG_FILTER_ADDED,
  DG_FILTER_REMOVED,
} DgFilter;

#define DG_N_FILTERS 5

typedef enum
{
  DG_ORDER_ASCENDING,
  DG_ORDER_DESCENDING,
  /* Descending, whatever the sign. */
  DG_ORDER_MAGNITUDE,
} DgOrder;

typedef struct
{
  DgTableKind kind;
  /* The one function, or whose callers, callees, tree or events. With DG_NO_ID, trees and events
   * are those of the whole run, and the others are empty. */
  DgId row;

  /* These apply to functions only. See search.h for the first, which may be NULL. */
  char *search;
  DgFilter filter;
  DgGrouping grouping;
  /* The names of the groups that show their functions, or NULL. While searching, groups start
   * open and these are the closed ones. Of a tree: the keys of its open nodes. */
  GPtrArray *toggled_groups;
  /* A tree also opens along the largest change, from the node with this key or for "" its root. */
  gboolean follows;
  DgText follow_from;
  /* The events that columns will ask for. */
  DgEventNames events;

  /* Lines with nothing in this column come last, and ties go to the costlier line. */
  DgColumn sort;
  DgOrder order;
  /* Costs show as shares of Before's total, and deltas as percentages of their Before values. */
  gboolean relative;
  /* For DG_ASPECT_WEIGHTED. */
  DgWeights weights;

  /* With DG_ORDER_MAGNITUDE: changes within the noise come after the others. */
  gboolean noise_last;
  /* Only the first @max_lines, and without a search no function that has nothing to show. */
  gboolean is_top;
  guint32 max_lines;
  /* With @is_top: smaller changes of a function are left out, and so are events that hardly
   * changed. 0 keeps all. */
  double least_change;
} DgTableQuery;

/* @copy is overwritten, not cleared. */
void dg_table_query_copy (DgTableQuery *copy, const DgTableQuery *query);
void dg_table_query_clear (DgTableQuery *query);
gboolean dg_table_query_is_toggled (const DgTableQuery *query, const char *name);
void dg_table_query_toggle_group (DgTableQuery *query, const char *name);
/* What a click on the heading of @column does: sort by it, or go on to its next order. */
void dg_table_query_sort_by (DgTableQuery *query, DgColumn column);
/* Falls back to the nearest column that @deltas have, if they lack the one to sort by. */
void dg_table_query_fit (DgTableQuery *query, const DgDeltas *deltas);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgTableQuery, dg_table_query_clear)
