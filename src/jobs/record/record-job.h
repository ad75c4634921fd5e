/* Records the runs of a plan, one after another. */
#pragma once

#include "jobs/record/shell.h"

/* Both functions run in the job's thread. */
typedef struct
{
  void (*on_run) (guint index, gpointer user_data);
  DgOutputFunc on_output;
  gpointer user_data;
} DgRecordObserver;

/* The path of Valgrind or perf, or an error that says how to get it. */
char *dg_record_find_program (DgRecorder recorder, GError **error);
/* The same for @plan. It is also an error if the recorder lacks one of its options. */
char *dg_record_find_recorder (const DgRecordPlan *plan, GError **error);

/* Blocks. It overwrites no file. When it fails or is cancelled, the profiles of the runs that had
 * ended stay. */
gboolean dg_record_job_run (const DgRecordPlan *plan, const DgRecordObserver *observer,
                            GCancellable *cancellable, GError **error);
