/* A line of commits, of which some are recorded: a history that grows. These functions block. */
#pragma once

#include "analysis/history/step-search.h"
#include "jobs/project/session.h"

/* What a series measures. It borrows both. */
typedef struct
{
  const DgBenchmark *benchmark;
  /* Its event, function, metric and matching options. Its entries are passed over. */
  const DgHistoryState *settings;
} DgSeriesGoal;

typedef struct
{
  DgSession *session;
  DgSeriesGoal goal;
  /* Of DgCommit, oldest first. The three arrays have an item for each. */
  GPtrArray *commits;
  DgProbe *probes;
  DgInput *inputs;
  char **problems;
  /* The commit to pin, or DG_NO_ID. */
  guint32 baseline;
  /* Of the commits that are recorded, or NULL. */
  DgHistoryResult *result;
} DgSeries;

/* References @commits. */
DgSeries *dg_series_new (DgSession *session, const DgSeriesGoal *goal, GPtrArray *commits);
void dg_series_free (DgSeries *series);

/* With @may_skip, a commit that does not build or run is no error. */
gboolean dg_series_record (DgSeries *series, guint32 index, gboolean may_skip, GError **error);
/* Brings the result and the probes up to date, and tells the observer. */
gboolean dg_series_measure (DgSeries *series, GError **error);
/* The place in the result of a commit that is measured. */
guint32 dg_series_get_point (const DgSeries *series, guint32 index);
/* The result, with the skipped commits added to @skipped. An error if all were skipped. */
DgHistoryResult *dg_series_finish (const DgSeries *series, DgWarnings *skipped, GError **error);

#define DG_DEFAULT_HISTORY_POINTS 32

/* The history of @range, "A..B", from their merge base on. One revision is a range up to HEAD. It
 * tries at most @n_points commits. */
DgHistoryResult *dg_revisions_job_run (DgSession *session, const DgSeriesGoal *goal,
                                       const char *range, guint32 n_points, DgWarnings *skipped,
                                       GError **error);
/* The commits of such a range. @last, which may be NULL, is the end of one that names none. */
GPtrArray *dg_session_list_range (DgSession *session, const char *range, const char *last,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSeries, dg_series_free)
