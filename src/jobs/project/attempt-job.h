/* The optimisation loop: record the working tree, and see how it stands. These functions block. */
#pragma once

#include "jobs/project/series.h"
#include "report/number-text.h"

typedef struct
{
  /* Of the baseline, the previous attempt and this one, which is the last point. They may be one.
   */
  DgHistoryResult *history;
  guint32 baseline;
  guint32 previous;
  /* The working tree is that of the last attempt, so none was added. */
  gboolean is_repeated;
} DgAttemptResult;

/* The first also makes HEAD the baseline, if that runs. A NULL @name gives "Attempt 3". */
DgAttemptResult *dg_attempt_job_run (DgSession *session, const DgSeriesGoal *goal, const char *name,
                                     GError **error);
void dg_attempt_result_free (DgAttemptResult *result);
/* Translated plain text: its name and cost, and a line for each that it is compared with. */
GStrv dg_attempt_result_describe (const DgAttemptResult *result, DgTextStyle style);

/* All attempts, with the baseline pinned. It is an error if there are none. */
DgHistoryResult *dg_attempts_job_run (DgSession *session, const DgSeriesGoal *goal,
                                      DgWarnings *skipped, GError **error);
/* Gives those of this @name the @new_name, or without one makes the last of them the baseline. A
 * NULL @name stands for any. */
gboolean dg_attempts_job_amend (DgSession *session, const char *name, const char *new_name,
                                GError **error);
/* Forgets all attempts. */
gboolean dg_attempts_job_restart (DgSession *session, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgAttemptResult, dg_attempt_result_free)
