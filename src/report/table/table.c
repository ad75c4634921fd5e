#include "report/table/table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/noise/noise.h"
#include "analysis/table/search.h"
#include "model/key-sort.h"
#include "model/recorded-path.h"
#include "report/table/tree-lines.h"

/* Relative to its value in Before. */
#define LEAST_EVENT_CHANGE 0.01

/* What the ids of a list stand for. */
typedef enum
{
  SORT_ROWS,
  SORT_CALLS,
  SORT_GROUPS,
  SORT_NODES,
  SORT_EVENTS,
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

DgOutline
dg_table_get_outline (const DgTable *table, guint32 position)
{
  const DgTableLine line = table->lines[position];
  const DgRowGroup *group = dg_table_get_group (table, line);
  if (table->tree == NULL)
    return (DgOutline){ table->groups != NULL && group == NULL, group != NULL,
                        group != NULL && group->open };
  const DgCallNode *node = dg_call_tree_get (table->tree, line.item);
  return (DgOutline){ node->depth - 1, node->n_children > 0,
                      position + 1 < table->n_lines &&
                          dg_call_tree_get (table->tree, table->lines[position + 1].item)->parent ==
                              line.item };
}

void
dg_table_toggle (const DgTable *table, guint32 position, DgTableQuery *query)
{
  const DgTableLine line = table->lines[position];
  dg_table_query_toggle_group (query, table->tree != NULL
                                          ? dg_tree_get_key (table->tree, line.item).text
                                          : dg_table_get_group (table, line)->name);
}

const DgRate *
dg_table_get_rate (const DgTable *table, DgTableLine line)
{
  const guint32 n_events = table->deltas->comparison->n_events;
  return table->query.kind == DG_TABLE_EVENTS && line.item >= n_events
             ? dg_rate_get (line.item - n_events)
             : NULL;
}

const char *
dg_table_get_place (const DgTable *table, DgTableLine line, DgQuantity quantity)
{
  if (line.row == DG_NO_ID)
    return "";
  const DgRow *row = &table->deltas->comparison->rows[line.row];
  const char *place = quantity == DG_QUANTITY_FILE ? row->file : row->object;
  return dg_name_is_unknown (place) ? "" : place;
}

static const char *
name_rate (const DgRate *rate)
{
  static const char *const labels[][2] = {
    { "I1", N_ ("L1 instruction miss rate") },
    { "D1", N_ ("L1 data miss rate") },
    { "LL", N_ ("Last-level miss rate") },
    { "branch", N_ ("Branch miss rate") },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_str_equal (rate->id, labels[i][0]))
      return _ (labels[i][1]);
  return _ ("Cache miss rate");
}

const char *
dg_table_get_name (const DgTable *table, DgTableLine line, DgAspect aspect)
{
  const DgComparison *comparison = table->deltas->comparison;
  const DgRate *rate = dg_table_get_rate (table, line);
  if (table->query.kind == DG_TABLE_EVENTS)
    return rate != NULL ? name_rate (rate) : comparison->events[line.item].name;
  if (line.row == DG_NO_ID)
    return table->tree != NULL ? _ ("Start-up and exit") : dg_table_get_group (table, line)->name;
  const DgRow *row = &comparison->rows[line.row];
  return aspect > DG_ASPECT_AFTER || table->query.kind != DG_TABLE_FUNCTIONS
             ? row->name
             : row->side_name[aspect];
}

DgFigures
dg_table_get_figures (const DgTable *table, DgTableLine line, DgColumn column)
{
  const DgDeltas *deltas = table->deltas;
  const DgQuantity quantity = column.quantity;
  const DgRate *rate = dg_table_get_rate (table, line);
  if (rate != NULL)
    return dg_figures_of_rate (deltas, rate, table->query.row, quantity);
  if (table->query.kind == DG_TABLE_EVENTS)
    return dg_figures_of_event (deltas, line.item, table->query.row, quantity);
  if (column.event != NULL)
    {
      DgFigures figures = dg_figures_of_event (
          deltas, dg_comparison_find_event (deltas->comparison, column.event), line.row, quantity);
      dg_figures_scale (&figures, deltas);
      return figures;
    }
  if (table->tree != NULL)
    return dg_figures_of_node (deltas, dg_call_tree_get (table->tree, line.item), quantity);
  if (dg_table_kind_is_calls (table->query.kind))
    return dg_figures_of_call (deltas, line.item, quantity);
  return line.row == DG_NO_ID
             ? dg_figures_of_group (deltas, dg_table_get_group (table, line), quantity)
             : dg_figures_of_row (deltas, line.row, quantity);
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
  if (items == SORT_GROUPS || items == SORT_EVENTS)
    return (DgTableLine){ DG_NO_ID, id };
  if (items == SORT_NODES)
    return (DgTableLine){ dg_call_tree_get (table->tree, id)->cost.row, id };
  const DgCall *call = &table->deltas->comparison->calls[id];
  return (DgTableLine){ table->query.kind == DG_TABLE_CALLERS ? call->caller : call->callee, id };
}

static const char *
get_name (DgId id, gconstpointer data)
{
  const Sort *sort = data;
  const DgTableLine line = get_line (sort->table, sort->items, id);
  return dg_quantity_is_place (sort->column.quantity)
             ? dg_recorded_path_get_name (
                   dg_table_get_place (sort->table, line, sort->column.quantity))
             : dg_table_get_name (sort->table, line, sort->column.aspect);
}

/* What breaks a tie. */
static DgCost
get_size (const Sort *sort, DgId id, DgSide side)
{
  const DgSideCosts *costs = &sort->table->deltas->sides[side];
  if (sort->items == SORT_GROUPS)
    return ABS (g_array_index (sort->table->groups, DgRowGroup, id).self[side]);
  if (sort->items == SORT_EVENTS)
    return 0;
  if (sort->items == SORT_NODES)
    return ABS (dg_call_tree_get (sort->table->tree, id)->cost.costs[side]);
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
  const DgFigures figures = dg_table_get_figures (sort->table, line, sort->column);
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
  const gboolean by_name = dg_quantity_is_text (sort.column.quantity);
  if (items == SORT_GROUPS && !by_name)
    {
      sort.column.quantity = DG_QUANTITY_SELF;
      sort.column.event = NULL;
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
fit_line_bars (DgTable *table, DgTableLine line)
{
  for (DgColumn column = { .quantity = DG_QUANTITY_INCLUSIVE }; column.quantity < DG_QUANTITY_FILE;
       column.quantity++)
    {
      const DgFigures figures = dg_table_get_figures (table, line, column);
      fit_bar (table, column.quantity, figures.value[DG_BEFORE], figures.value[DG_AFTER]);
    }
}

static void
fit_bars (DgTable *table, SortedItems items, const DgId *ids, guint32 n_ids)
{
  for (guint32 i = 0; i < n_ids; i++)
    fit_line_bars (table, get_line (table, items, ids[i]));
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
      if (!dg_comparison_is_inlined (table->deltas->comparison, row))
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
find_namesakes (DgTable *table)
{
  g_autofree DgId *rows = g_new (DgId, table->n_lines);
  g_auto (DgIdMap) seen = { 0 };
  guint32 n_rows = 0;
  for (guint32 i = 0; i < table->n_lines; i++)
    if (table->lines[i].row != DG_NO_ID && dg_id_map_add (&seen, table->lines[i].row, i) == i)
      rows[n_rows++] = table->lines[i].row;
  dg_find_namesakes (table->deltas->comparison, (DgIdList){ rows, n_rows }, &table->hints);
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
  find_namesakes (table);
}

static void
sort_nodes (gconstpointer table, DgId *nodes, guint32 n_nodes)
{
  sort_ids (table, SORT_NODES, nodes, n_nodes);
}

static void
list_tree (DgTable *table)
{
  if (!dg_comparison_has_calls (table->deltas->comparison))
    return;
  table->tree = dg_call_tree_new (table->deltas, dg_table_kind_get_tree (table->query.kind),
                                  table->query.row);
  const DgTreeLines lines = dg_tree_list_lines (table->tree, &table->query, sort_nodes, table);
  g_autoptr (GArray) nodes = lines.nodes;
  list_in_order (table, SORT_NODES, (const DgId *) (void *) nodes->data, nodes->len);
  table->n_omitted = lines.n_omitted;
  table->followed_line = lines.followed;
  for (guint32 i = 0; i < table->n_lines; i++)
    {
      fit_line_bars (table, table->lines[i]);
      const DgCallNode *node = dg_call_tree_get (table->tree, table->lines[i].item);
      table->depth = MAX (table->depth, node->depth);
      table->has_estimates |=
          dg_portion_is_estimate (&node->cost) || dg_portion_is_estimate (&node->self);
    }
  find_namesakes (table);
}

static gboolean
hardly_changed (const DgTable *table, DgId item)
{
  const DgFigures total = dg_table_get_figures (table, get_line (table, SORT_EVENTS, item),
                                                (DgColumn){ .quantity = DG_QUANTITY_TOTAL });
  return total.event != dg_deltas_get_event (table->deltas) &&
         fabs (dg_table_get_value (table, &total, DG_ASPECT_CHANGE).number) < LEAST_EVENT_CHANGE;
}

/* Fitting the bars also measures each event, so that whoever shows the table need not. */
static void
list_events (DgTable *table)
{
  const DgComparison *comparison = table->deltas->comparison;
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (DgId));
  guint32 n_trivial = 0;
  for (DgId item = 0;
       item < comparison->n_events || dg_rate_get (item - comparison->n_events) != NULL; item++)
    {
      if (item < comparison->n_events
              ? !dg_shared_event_is_common (&comparison->events[item])
              : !dg_rate_exists (dg_rate_get (item - comparison->n_events), comparison))
        continue;
      if (table->query.least_change > 0 && hardly_changed (table, item))
        n_trivial++;
      else
        g_array_append_val (items, item);
    }

  DgId *ids = (DgId *) (void *) items->data;
  /* Between events, only percentages compare. */
  table->query.relative = !comparison->single && !table->query.is_top;
  table->query.max_lines = G_MAXUINT32;
  fit_bars (table, SORT_EVENTS, ids, items->len);
  /* The profile's order serves better than the alphabet, and is that of no column. */
  if (table->query.is_top || table->query.sort.quantity == DG_QUANTITY_NAME)
    table->query.sort = (DgColumn){ DG_QUANTITY_NAME, DG_ASPECT_DELTA, NULL };
  else
    sort_ids (table, SORT_EVENTS, ids, items->len);
  list_in_order (table, SORT_EVENTS, ids, items->len);
  table->n_omitted = n_trivial;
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
      group->open = start_open != dg_table_query_is_toggled (&table->query, group->name);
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
  for (; table->query.least_change > 0 && table->n_lines > 1; table->n_lines--, table->n_omitted++)
    {
      const DgFigures last =
          dg_table_get_figures (table, table->lines[table->n_lines - 1], table->query.sort);
      if (fabs (last.value[DG_AFTER] - last.value[DG_BEFORE]) >= table->query.least_change)
        break;
    }
  dg_find_namesakes (table->deltas->comparison, (DgIdList){ ids, rows.n - table->n_omitted },
                     &table->hints);
}

DgTable *
dg_table_new (const DgDeltas *deltas, const DgTableQuery *query)
{
  DgTable *table = g_atomic_rc_box_new0 (DgTable);
  table->deltas = dg_deltas_ref (deltas);
  dg_table_query_copy (&table->query, query);
  table->followed_line = DG_NO_ID;
  for (const char *const *name = query->events.names; *name != NULL; name++)
    if (dg_column_exists ((DgColumn){ DG_QUANTITY_SELF, DG_ASPECT_AFTER, *name }, deltas))
      dg_deltas_get_other (deltas, dg_comparison_find_event (deltas->comparison, *name));
  if (dg_table_kind_is_tree (query->kind))
    list_tree (table);
  else if (query->kind == DG_TABLE_FUNCTIONS)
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
  g_clear_pointer (&table->tree, dg_call_tree_free);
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
