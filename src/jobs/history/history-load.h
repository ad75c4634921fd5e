/* The first half of the history job: which files there are, and their profiles. */
#pragma once

#include "jobs/history/history-result.h"

/* Borrows all that it points to. A zeroed struct is the default. */
typedef struct
{
  /* Its profiles stand for their inputs, whatever the files hold by now, and are not matched again.
   */
  const DgHistoryResult *earlier;
  /* Except those whose files have changed. */
  gboolean reload;
  /* Files of the state's folder that are still being written. */
  GStrv busy;
} DgHistoryOptions;

/* Fills the state, members, n_added and stale of @result, and starts its notes. */
gboolean dg_history_load (DgHistoryResult *result, const DgHistoryState *state,
                          const DgHistoryOptions *options, DgProgress *progress,
                          GCancellable *cancellable, GError **error);
