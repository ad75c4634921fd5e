/* Runs a job that starts programs, and shows its status, its time and their output.
 *
 * Signals:
 *   polled ()             the job may have news; also comes just before it ends
 *   ended (gpointer)      with its borrowed result, or NULL if it failed */
#pragma once

#include <adwaita.h>

#include "jobs/record/recording.h"

#define DG_TYPE_RUN_VIEW (dg_run_view_get_type ())
G_DECLARE_FINAL_TYPE (DgRunView, dg_run_view, DG, RUN_VIEW, GtkBox)

/* Takes @input. No job may be running. All text is plain. */
void dg_run_view_start (DgRunView *self, const DgRecordingJob *job, gpointer input,
                        const char *detail);
gboolean dg_run_view_is_running (DgRunView *self);
/* Ends the job and its programs, if there is one. The output stays to be read. */
void dg_run_view_stop (DgRunView *self, const char *detail);
/* The same without a word, for when the view goes away. */
void dg_run_view_abandon (DgRunView *self);

/* Replaces the text above the output. */
void dg_run_view_say (DgRunView *self, const char *status, const char *detail);
void dg_run_view_show_output (DgRunView *self, gboolean shown);
void dg_run_view_focus_output (DgRunView *self);
