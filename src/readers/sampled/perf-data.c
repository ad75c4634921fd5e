#include "readers/sampled/perf-data.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/word-list.h"
#include "readers/formats.h"
#include "readers/sampled/perf-script.h"
#include "tools/process.h"

/* perf's default is 127. A sample has 64 KiB at most, which holds no more frames than this. */
#define ALL_FRAMES "--max-stack=8192"
/* Tracepoints lack these by default. */
#define STACK_FIELDS "--fields=+period,+ip,+sym,+dso"

char *
dg_perf_folder_find_data (const char *path)
{
  g_autofree char *first_thread = g_build_filename (path, "data.0", NULL);
  g_autofree char *kernel = g_build_filename (path, "kcore_dir", NULL);
  g_autofree char *data = g_build_filename (path, "data", NULL);
  if (g_file_test (data, G_FILE_TEST_IS_REGULAR) &&
      (g_file_test (first_thread, G_FILE_TEST_IS_REGULAR) ||
       g_file_test (kernel, G_FILE_TEST_IS_DIR)))
    return g_steal_pointer (&data);
  return NULL;
}

/* What perf can be told to open, or NULL: it has to seek and cannot unpack, and names such as
 * /dev/stdin mean something else in another process. */
static char *
find_path_for_perf (const DgReading *reading)
{
  const char *path = reading->file->path;
  if (!reading->file->regular || reading->is_packed || g_str_has_prefix (path, "/dev/") ||
      g_str_has_prefix (path, "/proc/"))
    return NULL;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *data = g_str_equal (name, "data") ? dg_perf_folder_find_data (folder) : NULL;
  return g_strdup (data != NULL ? folder : path);
}

static char *
copy_to_temporary_file (const DgReading *reading, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("deltagrind-perf-XXXXXX", &stream, error);
  if (file == NULL)
    return NULL;
  if (g_output_stream_splice (g_io_stream_get_output_stream (G_IO_STREAM (stream)), reading->stream,
                              G_OUTPUT_STREAM_SPLICE_NONE, reading->options->cancellable,
                              error) >= 0)
    return g_file_get_path (file);
  g_file_delete (file, NULL, NULL);
  return NULL;
}

static DgProcess *
start_perf (const char *path, const char *fields, const char *stacks, const char *scratch,
            GError **error)
{
  /* --force admits a file of another owner, as one recorded with sudo or unpacked from a CI
   * artifact is. */
  const char *const argv[] = { "perf", "script", "--force", fields, stacks, "--input", path, NULL };
  /* A user's settings can turn the stacks upside down. */
  const char *const environment[] = { "PERF_CONFIG=/dev/null", NULL };
  const DgCommand command = {
    .argv = argv,
    .environment = environment,
    .scratch = scratch,
    .name = "perf script",
    .if_missing = _ ("reading perf.data needs perf, which is not installed; install it, or "
                     "open what “perf script” prints where the file was recorded"),
  };
  return dg_process_start (&command, error);
}

static gboolean
read_output (const DgReading *reading, DgProcess *perf, DgProcess *leaves, GError **error)
{
  GCancellable *cancellable = reading->options->cancellable;
  g_auto (DgLineReader) leaf_lines = {
    .stream = leaves != NULL ? dg_process_get_output (leaves) : NULL,
    .cancellable = cancellable,
  };
  DgReading text = *reading;
  text.stream = dg_process_get_output (perf);
  g_autoptr (GError) failure = NULL;
  /* Only a lack of samples can be perf's fault; after any other error it may still be writing. */
  const gboolean has_ended =
      dg_perf_script_read (&text, leaves != NULL ? &leaf_lines : NULL, &failure) ||
      g_error_matches (failure, DG_ERROR, DG_ERROR_NOT_A_PROFILE);
  if (has_ended && !dg_process_finish (perf, cancellable, error))
    return FALSE;

  g_autofree char *complaint = dg_process_get_complaint (perf);
  if (failure != NULL)
    {
      if (has_ended && complaint[0] != '\0')
        g_set_error (error, DG_ERROR, DG_ERROR_TOOL, _ ("%s failed: %s"), "perf script", complaint);
      else
        g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  /* perf succeeds on a recording that was killed or cut, and only says so in words. */
  if (complaint[0] != '\0')
    dg_warnings_add (&reading->facts->warnings, _ ("%s: perf script says: %s"), reading->name,
                     complaint);
  reading->facts->damaged |= strstr (complaint, "properly terminated") != NULL ||
                             strstr (complaint, "failed to process") != NULL ||
                             strstr (complaint, "truncated") != NULL;
  return TRUE;
}

static gboolean
read_perf_data (DgReading *reading, GError **error)
{
  g_autofree char *original = find_path_for_perf (reading);
  g_autofree char *copy = original == NULL ? copy_to_temporary_file (reading, error) : NULL;
  const char *path = original != NULL ? original : copy;
  g_autoptr (DgProcess) perf =
      path != NULL ? start_perf (path, STACK_FIELDS, ALL_FRAMES, copy, error) : NULL;
  if (perf == NULL)
    return FALSE;

  /* In a stack, perf names no object for a function that is inlined or known by an alias. */
  const DgReadFilter *filter = reading->options->filter;
  if (filter == NULL || dg_word_lists_equal (filter->objects, NULL))
    return read_output (reading, perf, NULL, error);
  g_autoptr (DgProcess) leaves =
      start_perf (path, "--fields=ip,dso", "--hide-call-graph", NULL, error);
  return leaves != NULL && read_output (reading, perf, leaves, error);
}

static gboolean
detect (DgSpan head)
{
  return dg_span_starts_with (head, "PERFILE2") || dg_span_starts_with (head, "2ELIFREP");
}

const DgFormat dg_format_perf_data = { "perf.data", &dg_perf_traits, 1, detect, read_perf_data };
