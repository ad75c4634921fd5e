/* From the state of a history to its numbers: list folders, load, match, measure. The window and
 * the command line share it. */
#pragma once

#include "jobs/history/history-result.h"

/* Borrows all that it points to. A zeroed struct is the default. */
typedef struct
{
  /* Its profiles stand for their paths, whatever the files hold by now, and are not matched again.
   * It must have had the same filter. */
  const DgHistoryResult *earlier;
  /* Except those whose files have changed. */
  gboolean reload;
  /* Applies to each profile. */
  const DgReadFilter *filter;
  /* Files of the state's folder that are still being written. */
  GStrv busy;
} DgHistoryOptions;

/* Blocks. An entry that cannot be read is no error: see DgHistoryMember. Nor is an event that no
 * profile has, for which the default stands in. @options and @progress may be NULL. */
DgHistoryResult *dg_history_job_run (const DgHistoryState *state, const DgHistoryOptions *options,
                                     DgProgress *progress, GCancellable *cancellable,
                                     GError **error);
/* The same in a worker, which copies or references its arguments. See job.h for cancelling. */
void dg_history_job_start (const DgHistoryState *state, const DgHistoryOptions *options,
                           DgProgress *progress, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
DgHistoryResult *dg_history_job_finish (GAsyncResult *result, GError **error);
