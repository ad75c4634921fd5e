/* Shared by series.c, which runs the jobs, and series-selection.c. */
#pragma once

#include "app/history/series.h"
#include "jobs/file-watch.h"

struct _DgSeries
{
  GObject parent_instance;

  DgHistoryState *state;
  DgHistoryResult *result;
  DgFileWatch *watch;
  char *failure;

  /* Both are set while a job runs. */
  GCancellable *cancellable;
  DgProgress *progress;
  /* These outlast a job that another replaces. */
  gboolean reloading;
  gboolean look_again;

  DgId function;
  DgPointRange span;
  guint32 entry;
  gboolean exact_numbers;
};

/* Carries the selection over from @old, which may be NULL, to the new result. */
void dg_series_follow_selection (DgSeries *self, const DgHistoryResult *old);
