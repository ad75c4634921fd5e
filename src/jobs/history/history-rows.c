#include "jobs/history/history-rows.h"

#include "jobs/job.h"

static void
clear_rows (gpointer data)
{
  DgHistoryRows *rows = data;
  dg_history_result_unref (rows->result);
  g_free ((char *) rows->order.search);
  g_clear_pointer (&rows->functions, g_array_unref);
}

static void
unref_rows (gpointer rows)
{
  g_atomic_rc_box_release_full (rows, clear_rows);
}

void
dg_history_rows_release (DgHistoryRows *rows)
{
  dg_job_release (rows, unref_rows);
}

static gpointer
list_rows (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  DgHistoryRows *rows = data;
  const DgId total = DG_TOTAL;
  rows->functions = dg_history_order_functions (rows->result->history, &rows->order);
  g_array_prepend_val (rows->functions, total);
  return g_atomic_rc_box_acquire (rows);
}

void
dg_history_rows_start (const DgHistoryResult *result, const DgHistoryOrder *order,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  DgHistoryRows *rows = g_atomic_rc_box_new (DgHistoryRows);
  *rows = (DgHistoryRows){ dg_history_result_ref (result), *order, NULL };
  rows->order.search = g_strdup (order->search);
  dg_job_start (list_rows, rows, unref_rows, (GDestroyNotify) dg_history_rows_release, cancellable,
                callback, user_data);
}
