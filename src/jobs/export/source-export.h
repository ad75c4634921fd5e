/* Writes a function's source diff as Markdown or as a picture: whole or not at all, and never over
 * a profile or a source. */
#pragma once

#include <gio/gio.h>

#include "report/format.h"
#include "report/source-page.h"

typedef struct
{
  const DgAnnotation *annotation;
  DgPageOptions options;
  DgFormat format;
  gboolean dark;
  /* As dg_output_file_open() takes it. */
  const char *path;
} DgSourceExport;

/* Blocks. */
gboolean dg_source_export_run (const DgSourceExport *export, GCancellable *cancellable,
                               GError **error);
/* The same in a worker, on a copy of @export. dg_job_finish() gives NULL. */
void dg_source_export_start (const DgSourceExport *export, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
