/* A record job in a worker thread. The interface polls it for output, so updates coalesce. */
#pragma once

#include "jobs/record/record-job.h"

typedef struct DgRecording DgRecording;

/* Takes @plan. The result for dg_job_finish() is @plan again, which the recording still owns. See
 * job.h for cancelling. */
DgRecording *dg_recording_start (DgRecordPlan *plan, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
void dg_recording_unref (DgRecording *recording);

/* The run that is under way, and the share of the runs that are done. */
const DgRecordRun *dg_recording_get_run (DgRecording *recording, double *fraction);
/* What is new since the last call, as valid UTF-8 without terminal codes. Each run begins with the
 * line "$ COMMAND". Of a flood, only the end is kept. */
char *dg_recording_take_output (DgRecording *recording);
