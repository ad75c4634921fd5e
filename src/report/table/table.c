#include "report/table/table.h"

#include <math.h>
#include <string.h>

#include "analysis/noise/noise.h"
#include "analysis/table/key-sort.h"
#include "analysis/table/search.h"

/* What the ids of a list stand for. */
typedef enum
{
  SORT_ROWS,
  SORT_CALLS,
  SORT_GROUPS,
} SortedItems;

typedef struct
{
  const DgTable *table;
  SortedItems items;
  DgColumn column;
} Sort;

const DgRowGroup *
dg_table_get_group (const DgTable *table, DgTableLine line)
{
  return line.row == DG_NO_ID && table->groups != NULL
             ? &g_array_index (table->groups, DgRowGroup, line.item)
             : NULL;
}

const char *
dg_table_get_name (const DgTable *table, DgTableLine line, DgAspect aspect)
{
  const DgComparison *comparison = table->deltas->comparison;
  if (table->query.kind == DG_TABLE_EVENTS)
    return comparison->events[line.item].name;
  if (line.row == DG_NO_ID)
    return dg_table_get_group (table, line)->name;
  const DgRow *row = &comparison->rows[line.row];
  return aspect > DG_ASPECT_AFTER || dg_table_kind_is_calls (table->query.kind)
             ? row->name
             : row->side_name[aspect];
}

DgFigures
dg_table_get_figures (const DgTable *table, DgTableLine line, DgQuantity quantity)
{
  if (table->query.kind == DG_TABLE_EVENTS)
    return dg_figures_of_event (table->deltas, line.item, quantity);
  if (dg_table_kind_is_calls (table->query.kind))
    return dg_figures_of_call (table->deltas, line.item, quantity);
  return line.row == DG_NO_ID
             ? dg_figures_of_group (table->deltas, dg_table_get_group (table, line), quantity)
             : dg_figures_of_row (table->deltas, line.row, quantity);
}

DgValue
dg_table_get_value (const DgTable *table, const DgFigures *figures, DgAspect aspect)
{
  return dg_figures_get_value (figures, dg_table_get_shown_aspect (table, aspect),
                               table->query.weights);
}

static DgTableLine
get_line (const DgTable *table, SortedItems items, DgId id)
{
  if (items == SORT_ROWS)
    return (DgTableLine){ id, DG_NO_ID };
  if (items == SORT_GROUPS)
    return (DgTableLine){ DG_NO_ID, id };
  const DgCall *call = &table->deltas->comparison->calls[id];
  return (DgTableLine){ table->query.kind == DG_TABLE_CALLERS ? call->caller : call->callee, id };
}

static const char *
get_name (DgId id, gconstpointer data)
{
  const Sort *sort = data;
  return dg_table_get_name (sort->table, get_line (sort->table, sort->items, id),
                            sort->column.aspect);
}

/* What breaks a tie. */
static DgCost
get_size (const Sort *sort, DgId id, DgSide side)
{
  const DgSideCosts *costs = &sort->table->deltas->sides[side];
  if (sort->items == SORT_GROUPS)
    return ABS (g_array_index (sort->table->groups, DgRowGroup, id).self[side]);
  return ABS (sort->items == SORT_CALLS ? costs->call_costs[id] : costs->costs[DG_INCLUSIVE][id]);
}

static guint64
get_number_key (DgId id, gsize depth, gboolean *more, gconstpointer data)
{
  const Sort *sort = data;
  const DgTableLine line = get_line (sort->table, sort->items, id);
  *more = depth == 0;
  if (depth > 0)
    return DG_COST_MAX - MAX (get_size (sort, id, DG_BEFORE), get_size (sort, id, DG_AFTER));

  const DgTableQuery *query = &sort->table->query;
  const DgFigures figures = dg_table_get_figures (sort->table, line, sort->column.quantity);
  const DgValue value = dg_table_get_value (sort->table, &figures, sort->column.aspect);
  if (!value.known)
    return G_MAXUINT64;
  if (query->order != DG_ORDER_MAGNITUDE)
    return dg_key_from_number (query->order == DG_ORDER_ASCENDING ? value.number : -value.number);
  /* Sizes leave the top bit free. No change at all comes after the noise. */
  const guint64 is_noise = query->noise_last && figures.is_noise;
  return value.number == 0 ? G_MAXUINT64 - 1
                           : dg_key_from_number (-fabs (value.number)) | is_noise << 63;
}

static void
sort_ids (const DgTable *table, SortedItems items, DgId *ids, guint32 n_ids)
{
  Sort sort = { table, items, table->query.sort };
  const gboolean by_name = sort.column.quantity == DG_QUANTITY_NAME;
  if (items == SORT_GROUPS && !by_name)
    {
      sort.column.quantity = DG_QUANTITY_SELF;
      sort.column.aspect =
          sort.column.aspect == DG_ASPECT_MARGIN ? DG_ASPECT_DELTA : sort.column.aspect;
    }
  if (by_name)
    dg_sort_by_text (ids, n_ids, get_name, table->query.order != DG_ORDER_ASCENDING, &sort);
  else
    dg_sort_by_key (ids, n_ids, get_number_key, &sort);
}

static void
list_in_order (DgTable *table, SortedItems items, const DgId *ids, guint32 n_ids)
{
  table->n_lines = table->query.is_top ? MIN (n_ids, table->query.max_lines) : n_ids;
  table->n_omitted = n_ids - table->n_lines;
  table->lines = g_new0 (DgTableLine, table->n_lines);
  for (guint32 i = 0; i < table->n_lines; i++)
    table->lines[i] = get_line (table, items, ids[i]);
}

static void
fit_bar (DgTable *table, DgQuantity quantity, double before, double after)
{
  const double size = fabs (table->deltas->comparison->single ? after : after - before);
  table->full_bar[quantity] = MAX (table->full_bar[quantity], size);
  table->largest[quantity] = MAX (table->largest[quantity], MAX (fabs (before), fabs (after)));
}

static void
fit_bars (DgTable *table, SortedItems items, const DgId *ids, guint32 n_ids)
{
  for (guint32 i = 0; i < n_ids; i++)
    for (DgQuantity quantity = DG_QUANTITY_INCLUSIVE; quantity < DG_N_QUANTITIES; quantity++)
      {
        const DgFigures figures =
            dg_table_get_figures (table, get_line (table, items, ids[i]), quantity);
        fit_bar (table, quantity, figures.value[DG_BEFORE], figures.value[DG_AFTER]);
      }
}

/* The same straight from the arrays, since there can be millions of rows. */
static void
fit_row_bars (DgTable *table, DgIdList rows)
{
  const DgDeltas *deltas = table->deltas;
  const DgComparisonSide *sides = deltas->comparison->sides;
  for (guint32 i = 0; i < rows.n; i++)
    {
      const DgId row = rows.ids[i];
      for (DgQuantity quantity = DG_QUANTITY_INCLUSIVE; quantity <= DG_QUANTITY_SELF; quantity++)
        fit_bar (
            table, quantity,
            (double) dg_deltas_get_cost (deltas, row, dg_quantity_get_metric (quantity), DG_BEFORE),
            (double) dg_deltas_get_cost (deltas, row, dg_quantity_get_metric (quantity), DG_AFTER));
      fit_bar (table, DG_QUANTITY_CALLS, (double) sides[DG_BEFORE].call_counts[row],
               (double) sides[DG_AFTER].call_counts[row]);
      double before = 0;
      double after = 0;
      if (dg_deltas_get_cost_per_call (deltas, row, DG_BEFORE, &before) &&
          dg_deltas_get_cost_per_call (deltas, row, DG_AFTER, &after))
        fit_bar (table, DG_QUANTITY_PER_CALL, before, after);
    }
}

static void
list_calls (DgTable *table)
{
  const DgComparison *comparison = table->deltas->comparison;
  if (table->query.row == DG_NO_ID)
    return;
  const DgIdList calls = table->query.kind == DG_TABLE_CALLERS
                             ? dg_comparison_get_calls_to (comparison, table->query.row)
                             : dg_comparison_get_calls_from (comparison, table->query.row);
  g_autofree DgId *ids = g_memdup2 (calls.ids, calls.n * sizeof (DgId));
  fit_bars (table, SORT_CALLS, ids, calls.n);
  sort_ids (table, SORT_CALLS, ids, calls.n);
  list_in_order (table, SORT_CALLS, ids, calls.n);

  for (guint32 i = 0; i < table->n_lines; i++)
    ids[i] = table->lines[i].row;
  dg_find_namesakes (comparison, (DgIdList){ ids, table->n_lines }, &table->hints);
}

static void
list_events (DgTable *table)
{
  const DgComparison *comparison = table->deltas->comparison;
  table->lines = g_new (DgTableLine, comparison->n_events);
  for (DgId event = 0; event < comparison->n_events; event++)
    if (dg_shared_event_is_common (&comparison->events[event]))
      table->lines[table->n_lines++] = (DgTableLine){ DG_NO_ID, event };
}

static gboolean
has_something_to_show (const DgTable *table, DgId row)
{
  const DgDeltas *deltas = table->deltas;
  const DgColumn sort = table->query.sort;
  if (sort.quantity == DG_QUANTITY_NAME)
    return deltas->comparison->single || dg_deltas_get_status (deltas, row) != DG_STATUS_UNCHANGED;
  const DgFigures figures = dg_figures_of_row (deltas, row, sort.quantity);
  return dg_table_get_value (table, &figures, sort.aspect).number != 0;
}

/* Fills @rows with those that pass, and returns their number. */
static guint32
filter_rows (DgTable *table, const DgSearch *search, DgId *rows)
{
  const DgDeltas *deltas = table->deltas;
  const DgMetric metric = dg_comparison_has_inclusive (deltas->comparison)
                              ? dg_quantity_get_metric (table->query.sort.quantity)
                              : DG_SELF;
  guint32 n_rows = 0;
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    {
      const DgRow *names = &deltas->comparison->rows[row];
      if (search != NULL ? !dg_search_matches (search, names)
                         : table->query.is_top && !has_something_to_show (table, row))
        continue;
      const DgCost delta =
          dg_deltas_is_noise (deltas, row, metric) ? 0 : dg_deltas_get_delta (deltas, row, metric);
      const gboolean passes[DG_N_FILTERS] = {
        [DG_FILTER_ALL] = TRUE,
        [DG_FILTER_SLOWER] = delta > 0,
        [DG_FILTER_FASTER] = delta < 0,
        [DG_FILTER_ADDED] = !names->present[DG_BEFORE],
        [DG_FILTER_REMOVED] = !names->present[DG_AFTER],
      };
      for (DgFilter filter = DG_FILTER_ALL; filter < DG_N_FILTERS; filter++)
        table->n_passing[filter] += passes[filter];
      if (passes[table->query.filter])
        rows[n_rows++] = row;
    }
  return n_rows;
}

static gboolean
is_toggled (const DgTableQuery *query, const char *name)
{
  return query->toggled_groups != NULL &&
         g_ptr_array_find_with_equal_func (query->toggled_groups, name, g_str_equal, NULL);
}

/* Lists each group's heading, and under an open one its share of the sorted @rows. */
static void
list_groups (DgTable *table, DgIdList rows, gboolean start_open)
{
  const guint32 n_groups = table->groups->len;
  g_autofree DgId *order = g_new (DgId, n_groups);
  g_autofree guint32 *next_line = g_new (guint32, n_groups);
  for (DgId id = 0; id < n_groups; id++)
    order[id] = id;
  fit_bars (table, SORT_GROUPS, order, n_groups);
  sort_ids (table, SORT_GROUPS, order, n_groups);

  table->lines = g_new (DgTableLine, (gsize) n_groups + rows.n);
  for (guint32 i = 0; i < n_groups; i++)
    {
      DgRowGroup *group = &g_array_index (table->groups, DgRowGroup, order[i]);
      group->open = start_open != is_toggled (&table->query, group->name);
      table->lines[table->n_lines++] = get_line (table, SORT_GROUPS, order[i]);
      next_line[order[i]] = table->n_lines;
      table->n_lines += group->open ? group->n_rows : 0;
    }
  for (guint32 i = 0; i < rows.n; i++)
    {
      const DgId group = table->group_of_row[rows.ids[i]];
      if (g_array_index (table->groups, DgRowGroup, group).open)
        table->lines[next_line[group]++] = (DgTableLine){ rows.ids[i], group };
    }
}

static void
list_functions (DgTable *table)
{
  const guint32 n_all = table->deltas->comparison->n_rows;
  if (n_all == 0)
    return;
  g_autoptr (DgSearch) search = dg_search_new (table->query.search);
  g_autofree DgId *ids = g_new (DgId, n_all);
  const DgIdList rows = { ids, filter_rows (table, search, ids) };
  fit_row_bars (table, rows);
  if (table->query.grouping != DG_GROUP_NOTHING)
    {
      table->group_of_row = g_new (DgId, n_all);
      memset (table->group_of_row, 0xff, n_all * sizeof (DgId));
      table->groups =
          dg_group_rows (table->deltas, table->query.grouping, rows, table->group_of_row);
    }

  sort_ids (table, SORT_ROWS, ids, rows.n);
  if (table->groups != NULL)
    list_groups (table, rows, search != NULL);
  else
    list_in_order (table, SORT_ROWS, ids, rows.n);
  dg_find_namesakes (table->deltas->comparison, (DgIdList){ ids, rows.n - table->n_omitted },
                     &table->hints);
}

DgTable *
dg_table_new (const DgDeltas *deltas, const DgTableQuery *query)
{
  DgTable *table = g_atomic_rc_box_new0 (DgTable);
  table->deltas = dg_deltas_ref (deltas);
  dg_table_query_copy (&table->query, query);
  if (query->kind == DG_TABLE_FUNCTIONS)
    list_functions (table);
  else if (query->kind == DG_TABLE_ONE_FUNCTION)
    list_in_order (table, SORT_ROWS, &query->row, 1);
  else if (query->kind == DG_TABLE_EVENTS)
    list_events (table);
  else
    list_calls (table);
  return table;
}

DgTable *
dg_table_ref (const DgTable *table)
{
  return g_atomic_rc_box_acquire ((DgTable *) table);
}

static void
table_clear (gpointer data)
{
  DgTable *table = data;
  dg_deltas_unref (table->deltas);
  dg_table_query_clear (&table->query);
  g_free (table->lines);
  g_free (table->group_of_row);
  dg_id_map_clear (&table->hints);
  g_clear_pointer (&table->groups, g_array_unref);
}

void
dg_table_unref (DgTable *table)
{
  g_atomic_rc_box_release_full (table, table_clear);
}

guint32
dg_table_find_row (const DgTable *table, DgId row)
{
  if (row >= table->deltas->comparison->n_rows)
    return DG_NO_ID;
  const DgId group = table->groups != NULL ? table->group_of_row[row] : DG_NO_ID;
  guint32 heading = DG_NO_ID;
  for (guint32 i = 0; i < table->n_lines; i++)
    {
      if (table->lines[i].row == row)
        return i;
      if (table->lines[i].row == DG_NO_ID && table->lines[i].item == group)
        heading = i;
    }
  return heading;
}
