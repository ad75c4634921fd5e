/* The state of one History tab: what was asked for, its result, and the selection that the list,
 * the chart and the table share. Main thread only.
 *
 * Signals:
 *   updated ()                there is a new result, or it is to be shown in another way
 *   selected ()               the function, the span or the entry changed; also follows "updated"
 *   changed ()                the state did
 *   loading ()                the progress or the failure did
 *   arrived ()                the folder added profiles; the last one is selected
 *   compare (const DgTabState *)  the user asked for this comparison */
#pragma once

#include "jobs/file-watch.h"
#include "jobs/history/history-job.h"
#include "layout/history/curve.h"
#include "report/history/trend.h"

#define DG_TYPE_TIMELINE (dg_timeline_get_type ())
G_DECLARE_FINAL_TYPE (DgTimeline, dg_timeline, DG, TIMELINE, GObject)

/* Only the state may be changed from outside; dg_timeline_submit() or dg_timeline_restyle() must
 * follow. */
struct _DgTimeline
{
  GObject parent_instance;

  /* Its entries are ahead of the result's while a job runs. */
  DgHistoryState *state;
  /* NULL until the first job is done. */
  DgHistoryResult *result;
  /* NULL unless a job runs. */
  DgProgress *progress;
  /* Why the last job gave no result, or NULL. */
  char *failure;

  /* What is selected. The entry is one of the result, or DG_NO_ID. */
  DgId function;
  DgPointRange span;
  guint32 entry;

  /*< private >*/
  DgFileWatch *watch;
  GCancellable *cancellable;
  /* These outlast a job that another replaces. */
  gboolean reloading;
  gboolean look_again;
};

/* Copies @state, and starts to load it. */
DgTimeline *dg_timeline_new (const DgHistoryState *state);

/* After a change of entries, folder or event. It keeps the profiles that it has. */
void dg_timeline_submit (DgTimeline *self);
/* Appends those of @paths that are no entries yet. A folder stands for its profiles. */
void dg_timeline_add_paths (DgTimeline *self, const char *const *paths);
/* After a change of metric or baseline, which needs no job. */
void dg_timeline_restyle (DgTimeline *self);
/* Reads the files that have changed again. */
void dg_timeline_reload (DgTimeline *self);
void dg_timeline_cancel (DgTimeline *self);

/* Of the selected function; valid until "updated". FALSE while no profile is measured. */
gboolean dg_timeline_get_trend (DgTimeline *self, DgTrend *trend);

/* The pinned point, or DG_NO_ID. */
guint32 dg_timeline_get_baseline (DgTimeline *self);
/* What @point compares against: the baseline or the previous one. Itself, where there is none. */
guint32 dg_timeline_get_reference (DgTimeline *self, guint32 point);

/* Also selects its largest step. */
void dg_timeline_select_function (DgTimeline *self, DgId function);
/* Also selects the entry at its end. */
void dg_timeline_select_span (DgTimeline *self, DgPointRange span);
/* The span between the inputs of @request. FALSE if one of them is no point. */
gboolean dg_timeline_select_sides (DgTimeline *self, const DgRequest *request);
/* An entry of the result, and the span from its reference. */
void dg_timeline_select_entry (DgTimeline *self, guint32 entry);
/* Carries the selection over from @old, which may be NULL, to a new result. */
void dg_timeline_follow_selection (DgTimeline *self, const DgHistoryResult *old);

/* Emits "compare" for the span. One point twice is that profile alone. */
void dg_timeline_compare (DgTimeline *self);
