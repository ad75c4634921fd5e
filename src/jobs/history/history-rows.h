/* Searches and sorts the functions of a history in a worker. */
#pragma once

#include "analysis/history/history-order.h"
#include "jobs/history/history-job.h"

typedef struct
{
  /* Has a history. */
  DgHistoryResult *result;
  DgHistoryOrder order;
  /* Of DgId: DG_TOTAL, then the functions. */
  GArray *functions;
} DgHistoryRows;

/* Copies @order. dg_job_finish() gives the rows, or NULL when it was cancelled. */
void dg_history_rows_start (const DgHistoryResult *result, const DgHistoryOrder *order,
                            GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
/* Frees them in a worker, since they may hold the last reference to many profiles. */
void dg_history_rows_release (DgHistoryRows *rows);
