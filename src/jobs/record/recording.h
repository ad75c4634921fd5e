/* A record job in a worker thread. The interface polls it for output, so updates coalesce. */
#pragma once

#include "jobs/record/record-job.h"

typedef struct DgRecording DgRecording;

/* Copies @plan. See job.h for cancelling. */
DgRecording *dg_recording_start (const DgRecordPlan *plan, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
DgRequest *dg_recording_finish (GAsyncResult *result, GError **error);
void dg_recording_unref (DgRecording *recording);

DgRecordStep dg_recording_get_step (DgRecording *recording);
/* What is new since the last call, as valid UTF-8 without terminal codes. Each run begins with the
 * line "$ COMMAND". Of a flood, only the end is kept. */
char *dg_recording_take_output (DgRecording *recording);
