/* A job that runs programs, in a worker thread. The interface polls it for its status and their
 * output, so updates coalesce. */
#pragma once

#include <gio/gio.h>

typedef struct DgRecording DgRecording;

/* As in dg_job_start(), but @run also gets the recording to report to. */
typedef struct
{
  gpointer (*run) (gpointer input, DgRecording *recording, GCancellable *cancellable,
                   GError **error);
  GDestroyNotify free_input;
  GDestroyNotify free_result;
} DgRecordingJob;

/* @job is static. Takes @input, which lasts as long as the recording. */
DgRecording *dg_recording_start (const DgRecordingJob *job, gpointer input,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer user_data);
void dg_recording_unref (DgRecording *recording);

/* For an observer that is only given the recording. */
gconstpointer dg_recording_get_input (const DgRecording *recording);

/* For the worker. @fraction is the share of the work that is done, or negative if unknown. The
 * output goes on with the line "$ COMMAND", unless @command is NULL. */
void dg_recording_begin_step (DgRecording *recording, const char *status, double fraction,
                              const char *command);
/* A DgOutputFunc. */
void dg_recording_add_output (const char *bytes, gsize length, gpointer data);

/* Of the step that is under way; NULL before the first. */
char *dg_recording_dup_status (DgRecording *recording, double *fraction);
/* What is new since the last call, as valid UTF-8 without terminal codes. Of a flood, only the end
 * is kept. */
char *dg_recording_take_output (DgRecording *recording);
