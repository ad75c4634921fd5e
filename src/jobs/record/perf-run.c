#include "jobs/record/perf-run.h"

#include <glib/gi18n.h>

#include "model/errors.h"

#define DATA_FILE "perf.data"

void
dg_perf_add_options (GStrvBuilder *options, const DgRecordPlan *plan, const char *scratch)
{
  g_autofree char *data = g_build_filename (scratch, DATA_FILE, NULL);
  /* Optimised code has no frame pointers. The cache would fill the user's home with binaries. */
  g_strv_builder_add_many (options, "record", "--call-graph=dwarf", "--freq=999",
                           "--no-buildid-cache", "--output", data,
                           plan->skip_children ? "--no-inherit" : NULL, NULL);
}

/* The number of bytes written to @text, or -1. */
static gssize
write_text (const char *data, GFile *text, GCancellable *cancellable, GError **error)
{
  const DgCommand command = {
    .argv = (const char *const[]){ "perf", "script", "--no-inline", "--input", data, NULL },
    .environment = (const char *const[]){ "PERF_CONFIG=/dev/null", "DEBUGINFOD_URLS", NULL },
    .name = "perf script",
  };
  g_autoptr (GOutputStream) output =
      G_OUTPUT_STREAM (g_file_create (text, G_FILE_CREATE_NONE, cancellable, error));
  g_autoptr (DgProcess) perf = output != NULL ? dg_process_start (&command, error) : NULL;
  const gssize size = perf != NULL ? g_output_stream_splice (output, dg_process_get_output (perf),
                                                             G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                                                             cancellable, error)
                                   : -1;
  return size > 0 && !dg_process_finish (perf, cancellable, error) ? -1 : size;
}

GFile *
dg_perf_collect (const DgRecordPlan *plan, const DgRecordRun *run, const DgShell *shell,
                 const char *scratch, GCancellable *cancellable, GError **error)
{
  g_autofree char *data = g_build_filename (scratch, DATA_FILE, NULL);
  g_autoptr (GFile) text = g_file_new_build_filename (scratch, "text", NULL);
  const gssize size = write_text (data, text, cancellable, error);
  if (size < 0)
    return NULL;
  const int status = shell->end.wait_status;
  if (size > 0 && (status == 0 || plan->allow_failure))
    return g_steal_pointer (&text);

  /* perf ends as its program does, or else says why it never started it. */
  const gboolean has_run = strstr (shell->tail->str, "Captured and wrote") != NULL &&
                           strstr (shell->tail->str, "Workload failed") == NULL;
  g_autofree char *reason = dg_shell_quote_reason (
      shell->tail->str, strstr (shell->tail->str, "paranoid") != NULL ? "paranoid" : "Workload");
  g_autofree char *fault = !has_run ? g_strdup_printf (_ ("the program did not run (%s)"), reason)
                           : status != 0
                               ? dg_shell_describe_failure (plan, status)
                               : g_strdup (_ ("the program ended before perf took a sample"));
  g_set_error (error, DG_ERROR, DG_ERROR_TOOL, "%s: %s", run->title, fault);
  return NULL;
}
