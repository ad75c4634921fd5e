/* Writes a diff to a file in any format but text and pictures: whole or not at all, and never over
 * an input. */
#pragma once

#include <gio/gio.h>

#include "report/format.h"
#include "report/report.h"

gboolean dg_export_job_supports (const DgDiff *diff, DgFormat format);

/* Blocks. @path is as dg_output_file_open() takes it. What the format could not hold, or holds only
 * as an estimate, is added to @notes. */
gboolean dg_export_job_run (const DgDiff *diff, DgFormat format, const DgReportOptions *options,
                            const char *path, DgWarnings *notes, GCancellable *cancellable,
                            GError **error);

/* The same in a worker, with the default options. dg_job_finish() gives the notes as a GStrv. */
void dg_export_job_start (const DgDiff *diff, DgFormat format, const char *path,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data);
