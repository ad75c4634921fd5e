/* An export while it runs. It outlives its tab and its window, and if it takes a while, a toast
 * offers to cancel it. */
#pragma once

#include <adwaita.h>

typedef struct DgExportTask DgExportTask;

/* @owner is in a toast overlay, or is one. @path is NULL for the clipboard. */
DgExportTask *dg_export_task_new (GtkWidget *owner, const char *path);
GCancellable *dg_export_task_get_cancellable (const DgExportTask *task);
/* Tells the user how it went, and frees @task. @notes may be NULL. */
void dg_export_task_finish (DgExportTask *task, char *const *notes, const GError *error);
/* The same as the callback of a job whose result is its notes. */
void dg_export_task_on_written (GObject *source, GAsyncResult *result, gpointer task);
