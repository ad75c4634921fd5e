/* From the state of a history to its numbers: list folders, load, match, measure. The window and
 * the command line share it. */
#pragma once

#include "jobs/history/history-load.h"

/* Blocks. An entry that cannot be read is no error: see DgHistoryMember. Nor is an event that no
 * profile has, for which the default stands in. @options and @progress may be NULL. */
DgHistoryResult *dg_history_job_run (const DgHistoryState *state, const DgHistoryOptions *options,
                                     DgProgress *progress, GCancellable *cancellable,
                                     GError **error);
/* The same in a worker, which copies or references its arguments. None may be NULL. See job.h for
 * the result. */
void dg_history_job_start (const DgHistoryState *state, const DgHistoryOptions *options,
                           DgProgress *progress, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
