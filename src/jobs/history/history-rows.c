#include "jobs/history/history-rows.h"

#include "jobs/job.h"

typedef struct
{
  DgHistoryResult *result;
  DgHistoryOrder order;
  char *search;
} Input;

static void
free_input (gpointer data)
{
  Input *input = data;
  dg_job_release (input->result, (GDestroyNotify) dg_history_result_unref);
  g_free (input->search);
  g_free (input);
}

static void
free_rows (gpointer data)
{
  DgHistoryRows *rows = data;
  dg_history_result_unref (rows->result);
  g_array_unref (rows->functions);
  g_free (rows);
}

static gpointer
list_rows (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  const Input *input = data;
  const DgId total = DG_TOTAL;
  DgHistoryRows *rows = g_new (DgHistoryRows, 1);
  *rows = (DgHistoryRows){ dg_history_result_ref (input->result), input->order.metric,
                           dg_history_order_functions (input->result->history, &input->order) };
  g_array_prepend_val (rows->functions, total);
  return rows;
}

void
dg_history_rows_start (const DgHistoryResult *result, const DgHistoryOrder *order,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  Input *input = g_new (Input, 1);
  *input = (Input){ dg_history_result_ref (result), *order, g_strdup (order->search) };
  input->order.search = input->search;
  dg_job_start (list_rows, input, free_input, free_rows, cancellable, callback, user_data);
}

void
dg_history_rows_release (DgHistoryRows *rows)
{
  dg_job_release (rows, free_rows);
}
