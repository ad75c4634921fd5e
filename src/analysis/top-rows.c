#include "analysis/top-rows.h"

#include "analysis/noise/noise.h"
#include "analysis/table/key-sort.h"
#include "analysis/table/search.h"

typedef struct
{
  const DgDeltas *deltas;
  DgReportOrder order;
} Ranking;

static DgCost
get_size (const DgDeltas *deltas, DgCost before, DgCost after)
{
  const DgCost size = deltas->comparison->single ? before : dg_cost_delta (before, after);
  return ABS (size);
}

static DgCost
get_row_size (const DgDeltas *deltas, DgId row, DgReportOrder order)
{
  const DgComparisonSide *sides = deltas->comparison->sides;
  if (order == DG_REPORT_BY_CALLS)
    return dg_comparison_has_call_counts (deltas->comparison)
               ? get_size (deltas, sides[DG_BEFORE].call_counts[row],
                           sides[DG_AFTER].call_counts[row])
               : 0;
  const DgMetric metric = dg_report_order_get_metric (order);
  return get_size (deltas, dg_deltas_get_cost (deltas, row, metric, DG_BEFORE),
                   dg_deltas_get_cost (deltas, row, metric, DG_AFTER));
}

static guint64
make_key (DgCost size, gboolean is_noise)
{
  return (guint64) (DG_COST_MAX - size) | (guint64) (is_noise != FALSE) << 63;
}

static const char *
get_row_name (DgId row, gconstpointer comparison)
{
  return ((const DgComparison *) comparison)->rows[row].name;
}

static guint64
get_row_key (DgId row, gsize depth G_GNUC_UNUSED, gboolean *more, gconstpointer data)
{
  const Ranking *ranking = data;
  const DgDeltas *deltas = ranking->deltas;

  const DgCost size = get_row_size (deltas, row, ranking->order);
  const DgMetric metric = dg_report_order_get_metric (ranking->order);
  *more = FALSE;
  return make_key (size, size == 0 ||
                             (ranking->order != DG_REPORT_BY_CALLS && !deltas->comparison->single &&
                              dg_deltas_is_noise (deltas, row, metric)));
}

static gboolean
has_something_to_show (const DgDeltas *deltas, DgId row, DgReportOrder order)
{
  if (order != DG_REPORT_BY_NAME)
    return get_row_size (deltas, row, order) != 0;
  return deltas->comparison->single || dg_deltas_get_status (deltas, row) != DG_STATUS_UNCHANGED;
}

static GArray *
list_rows (const DgDeltas *deltas, DgReportOrder order, const char *search_text, gboolean all)
{
  const DgComparison *comparison = deltas->comparison;
  g_autoptr (DgSearch) search = dg_search_new (search_text);
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (DgId), comparison->n_rows + 1);
  for (DgId row = 0; row < comparison->n_rows; row++)
    if ((all || search != NULL || has_something_to_show (deltas, row, order)) &&
        dg_search_matches (search, &comparison->rows[row]))
      g_array_append_val (rows, row);
  const Ranking ranking = { deltas, order };
  if (order == DG_REPORT_BY_NAME)
    dg_sort_by_text (&g_array_index (rows, DgId, 0), rows->len, get_row_name, FALSE, comparison);
  else
    dg_sort_by_key (&g_array_index (rows, DgId, 0), rows->len, get_row_key, &ranking);
  return rows;
}

GArray *
dg_list_all_rows (const DgDeltas *deltas, DgReportOrder order, const char *search)
{
  return list_rows (deltas, order, search, TRUE);
}

GArray *
dg_list_top_rows (const DgDeltas *deltas, DgReportOrder order, const char *search, guint32 max_rows,
                  guint32 *n_omitted)
{
  GArray *rows = list_rows (deltas, order, search, FALSE);
  *n_omitted = rows->len - MIN (rows->len, max_rows);
  return g_array_set_size (rows, rows->len - *n_omitted);
}

static guint64
get_call_key (DgId call, G_GNUC_UNUSED gsize depth, gboolean *more, gconstpointer data)
{
  const DgDeltas *deltas = data;
  *more = FALSE;
  return make_key (get_size (deltas, deltas->sides[DG_BEFORE].call_costs[call],
                             deltas->sides[DG_AFTER].call_costs[call]),
                   FALSE);
}

GArray *
dg_list_calls (const DgDeltas *deltas, DgIdList calls)
{
  GArray *list = g_array_sized_new (FALSE, FALSE, sizeof (DgId), calls.n + 1);
  g_array_append_vals (list, calls.ids, calls.n);
  dg_sort_by_key (&g_array_index (list, DgId, 0), list->len, get_call_key, deltas);
  return list;
}
