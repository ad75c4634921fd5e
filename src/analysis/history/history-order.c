#include "analysis/history/history-order.h"

#include "analysis/table/search.h"

typedef struct
{
  DgId function;
  DgCost value;
  DgCost step;
  const char *name;
} Item;

static DgCost
get_value (const DgHistory *history, DgId function, const DgHistoryOrder *order)
{
  const DgStep step = dg_history_get_largest_step (history, function, order->metric);
  const DgCost first = dg_history_get_cost (history, function, order->metric, 0);
  const DgCost last = dg_history_get_cost (history, function, order->metric, history->n_points - 1);
  switch (order->key)
    {
    case DG_HISTORY_BY_STEP:
      return ABS (dg_step_get_delta (step));
    case DG_HISTORY_BY_CHANGE:
      return ABS (dg_cost_delta (first, last));
    case DG_HISTORY_BY_POINT:
      return step.point;
    case DG_HISTORY_BY_FIRST:
      return first;
    case DG_HISTORY_BY_LAST:
      return last;
    default:
      return 0;
    }
}

static int
compare_costs (DgCost a, DgCost b)
{
  return (a > b) - (a < b);
}

static int
compare_items (gconstpointer a, gconstpointer b, gpointer data)
{
  const Item *first = a;
  const Item *second = b;
  const DgHistoryOrder *order = data;
  const int by_key = order->key == DG_HISTORY_BY_NAME
                         ? g_ascii_strcasecmp (first->name, second->name)
                         : compare_costs (first->value, second->value);
  if (by_key != 0)
    return order->ascending ? by_key : -by_key;
  return compare_costs (second->step, first->step);
}

GArray *
dg_history_order_functions (const DgHistory *history, const DgHistoryOrder *order)
{
  g_autoptr (DgSearch) search = dg_search_new (order->search);
  g_autoptr (GArray) items = g_array_sized_new (FALSE, FALSE, sizeof (Item), history->n_functions);
  for (DgId function = 0; function < history->n_functions; function++)
    {
      const DgRow *row = dg_history_get_row (history, function);
      if (!dg_search_matches (search, row))
        continue;
      const DgCost step =
          dg_step_get_delta (dg_history_get_largest_step (history, function, order->metric));
      const Item item = { function, get_value (history, function, order), ABS (step), row->name };
      g_array_append_val (items, item);
    }
  g_array_sort_with_data (items, compare_items, (gpointer) order);

  GArray *functions = g_array_sized_new (FALSE, FALSE, sizeof (DgId), items->len);
  for (guint i = 0; i < items->len; i++)
    g_array_append_val (functions, g_array_index (items, Item, i).function);
  return functions;
}

DgId
dg_history_find_main_mover (const DgHistory *history, guint32 from, guint32 to)
{
  const int direction = compare_costs (history->points[to].total, history->points[from].total);
  DgId mover = DG_NO_ID;
  DgCost furthest = 0;
  for (DgId function = 0; function < history->n_functions; function++)
    {
      const DgCost moved =
          direction * dg_cost_delta (dg_history_get_cost (history, function, DG_SELF, from),
                                     dg_history_get_cost (history, function, DG_SELF, to));
      if (moved > furthest)
        {
          furthest = moved;
          mover = function;
        }
    }
  return mover;
}
