/* The first half of the history job: which files there are, and their profiles. */
#pragma once

#include "jobs/history/history-job.h"

/* Fills the state, members, n_added and stale of @result, and starts its notes. */
gboolean dg_history_load (DgHistoryResult *result, const DgHistoryState *state,
                          const DgHistoryOptions *options, DgProgress *progress,
                          GCancellable *cancellable, GError **error);
