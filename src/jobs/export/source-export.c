#include "jobs/export/source-export.h"

#include "jobs/job.h"
#include "render/source/page-picture.h"
#include "state/output-file.h"
#include "writers/markdown-source.h"

/* A picture has a limit to its height, so the lines that changed least are folded. */
#define MOST_PICTURE_ROWS 120

gboolean
dg_source_export_run (const DgSourceExport *export, GCancellable *cancellable, GError **error)
{
  const gboolean is_picture = dg_format_is_picture (export->format);
  DgPageOptions options = export->options;
  options.max_rows = is_picture ? MOST_PICTURE_ROWS : 0;
  g_autoptr (GArray) page = dg_source_page_new (export->annotation, &options);
  g_autoptr (DgOutputFile) file =
      dg_output_file_open_for_annotation (export->path, export->annotation, error);
  if (file == NULL)
    return FALSE;
  FILE *stream = dg_output_file_get_stream (file);
  if (!is_picture)
    dg_markdown_source_write (page, stream);
  else if (!dg_source_page_write_picture (page, export->format, export->dark, stream, error))
    return FALSE;
  return !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         dg_output_file_commit (file, error);
}

static void
free_export (gpointer data)
{
  DgSourceExport *export = data;
  dg_annotation_unref ((DgAnnotation *) export->annotation);
  g_free ((char *) export->path);
  g_free (export);
}

static gpointer
run_export (gpointer export, GCancellable *cancellable, GError **error)
{
  dg_source_export_run (export, cancellable, error);
  return NULL;
}

void
dg_source_export_start (const DgSourceExport *export, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  DgSourceExport *copy = g_memdup2 (export, sizeof *export);
  copy->annotation = dg_annotation_ref (export->annotation);
  copy->path = g_strdup (export->path);
  dg_job_start (run_export, copy, free_export, NULL, cancellable, callback, user_data);
}
