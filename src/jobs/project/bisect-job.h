/* Finds the commit with the largest step between two revisions. */
#pragma once

#include "analysis/history/bisection.h"
#include "jobs/project/series.h"

typedef struct
{
  DgBisection bisection;
  /* The commits that were measured on the line that holds the step. */
  DgHistoryResult *history;
  /* For the diff of the step. */
  DgRequest *request;
} DgBisectResult;

/* Blocks. @good and @bad are as dg_session_list_range() takes them. To go on after a stop, run it
 * again: what was recorded is in the cache. */
DgBisectResult *dg_bisect_job_run (DgSession *session, const DgSeriesGoal *goal, const char *good,
                                   const char *bad, GError **error);
void dg_bisect_result_free (DgBisectResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgBisectResult, dg_bisect_result_free)
