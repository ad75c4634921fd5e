#include "analysis/history/history-order.h"

#include "analysis/table/search.h"
#include "model/key-sort.h"

typedef struct
{
  const DgHistory *history;
  const DgHistoryOrder *order;
} Sort;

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

/* Ties go to the larger step. */
static guint64
get_key (DgId function, gsize depth, gboolean *more, gconstpointer data)
{
  const Sort *sort = data;
  const DgHistoryOrder tie = { .key = DG_HISTORY_BY_STEP, .metric = sort->order->metric };
  const DgHistoryOrder *order = depth == 0 ? sort->order : &tie;
  const double value = (double) get_value (sort->history, function, order);
  *more = depth == 0;
  return dg_key_from_number (order->ascending ? value : -value);
}

static const char *
get_name (DgId function, gconstpointer history)
{
  return dg_history_get_row (history, function)->name;
}

GArray *
dg_history_order_functions (const DgHistory *history, const DgHistoryOrder *order)
{
  g_autoptr (DgSearch) search = dg_search_new (order->search);
  GArray *functions = g_array_sized_new (FALSE, FALSE, sizeof (DgId), history->n_functions + 1);
  for (DgId function = 0; function < history->n_functions; function++)
    if (dg_search_matches (search, dg_history_get_row (history, function)))
      g_array_append_val (functions, function);
  DgId *ids = &g_array_index (functions, DgId, 0);
  dg_sort_by_key (ids, functions->len, get_key, &(Sort){ history, order });
  if (order->key == DG_HISTORY_BY_NAME)
    dg_sort_by_text (ids, functions->len, get_name, !order->ascending, history);
  return functions;
}

DgId
dg_history_find_main_mover (const DgHistory *history, guint32 from, guint32 to)
{
  const DgCost change = dg_cost_delta (history->points[from].total, history->points[to].total);
  const int direction = (change > 0) - (change < 0);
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
