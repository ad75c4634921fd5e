/* Records the runs of a plan, one after another. */
#pragma once

#include "jobs/record/perf-run.h"
#include "jobs/record/valgrind-run.h"

/* Both functions run in the job's thread. */
typedef struct
{
  void (*on_run) (guint index, gpointer user_data);
  DgOutputFunc on_output;
  gpointer user_data;
} DgRecordObserver;

/* The path of Valgrind or perf. It is an error if that is missing or lacks one of the options. */
char *dg_record_find_recorder (const DgRecordPlan *plan, GError **error);

/* Blocks. It overwrites no file. When it fails or is cancelled, the profiles of the runs that had
 * ended stay. */
gboolean dg_record_job_run (const DgRecordPlan *plan, const DgRecordObserver *observer,
                            GCancellable *cancellable, GError **error);
