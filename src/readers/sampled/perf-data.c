#include "readers/sampled/perf-data.h"

#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "readers/sampled/line-reading.h"
#include "readers/sampled/perf-script.h"

#define MOST_COMPLAINT_BYTES 4096
#define MOST_COMPLAINT_CHARS 300

gboolean
dg_perf_data_detect (DgSpan head)
{
  return dg_span_starts_with (head, "PERFILE2") || dg_span_starts_with (head, "2ELIFREP");
}

/* perf has to seek, and cannot unpack. The copy's name goes to @path, for the caller to remove. */
static gboolean
copy_to_temporary_file (DgTextInput *input, char **path, GError **error)
{
  g_autoptr (GFileIOStream) stream = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("deltagrind-perf-XXXXXX", &stream, error);
  if (file == NULL)
    return dg_fail_in_file (input, error);
  *path = g_file_get_path (file);

  GOutputStream *output = g_io_stream_get_output_stream (G_IO_STREAM (stream));
  g_auto (DgTextBlock) block = { 0 };
  while (dg_text_input_read_block (input, &block, error))
    {
      if (block.length == 0)
        return TRUE;
      if (!g_output_stream_write_all (output, block.text, block.length - (gsize) block.unterminated,
                                      NULL, NULL, error))
        return dg_fail_in_file (input, error);
    }
  return FALSE;
}

/* A file, unlike a pipe, never fills up while its reader is busy with standard output. */
static int
open_complaints (GError **error)
{
  g_autofree char *path = NULL;
  const int fd = g_file_open_tmp ("deltagrind-perf-XXXXXX", &path, error);
  if (fd >= 0)
    g_unlink (path);
  return fd;
}

/* What perf wrote to standard error, on one line. */
static char *
read_complaints (int fd)
{
  char bytes[MOST_COMPLAINT_BYTES + 1] = "";
  if (pread (fd, bytes, MOST_COMPLAINT_BYTES, 0) < 0)
    return g_strdup ("");
  g_autoptr (GString) words = g_string_new ("");
  DgSpan rest = dg_span_of (g_strdelimit (bytes, "\n", ' '));
  for (DgSpan word; (word = dg_span_take_word (&rest)).length > 0;)
    g_string_append_printf (words, "%.*s ", (int) word.length, word.text);
  return dg_plain_text (g_strstrip (words->str), MOST_COMPLAINT_CHARS);
}

static GSubprocess *
start_perf (const char *path, int complaints, GError **error)
{
  g_autofree char *program = g_find_program_in_path ("perf");
  if (program == NULL)
    {
      g_set_error_literal (
          error, DG_ERROR, DG_ERROR_TOOL,
          _ ("reading perf.data needs perf, which is not installed; install it, or "
             "open what “perf script” prints where the file was recorded"));
      return NULL;
    }
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_subprocess_launcher_take_stderr_fd (launcher, fcntl (complaints, F_DUPFD_CLOEXEC, 3));
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  /* With an absolute path, a file named "-" is not standard input. --force admits a file of another
   * owner, as one recorded with sudo or unpacked from a CI artifact is. */
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  return g_subprocess_launcher_spawn (launcher, error, program, "script", "--force", "--input",
                                      absolute, NULL);
}

static void
explain_failure (GSubprocess *perf, const char *complaint, GError **error)
{
  if (g_subprocess_get_if_signaled (perf))
    g_set_error (error, DG_ERROR, DG_ERROR_TOOL, _ ("perf script was killed: %s"),
                 g_strsignal (g_subprocess_get_term_sig (perf)));
  else if (complaint[0] != '\0')
    g_set_error (error, DG_ERROR, DG_ERROR_TOOL, _ ("perf script failed: %s"), complaint);
  else
    g_set_error (error, DG_ERROR, DG_ERROR_TOOL, _ ("perf script failed with status %d"),
                 g_subprocess_get_exit_status (perf));
}

/* perf succeeds on a recording that was killed or cut, and only says so in words. */
static void
note_complaint (const DgTextInput *input, DgProfileBuilder *builder, const char *complaint)
{
  DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
  if (complaint[0] != '\0')
    dg_warnings_add (&facts->warnings, _ ("%s: perf script says: %s"),
                     dg_text_input_get_name (input), complaint);
  facts->damaged |= strstr (complaint, "properly terminated") != NULL ||
                    strstr (complaint, "failed to process") != NULL ||
                    strstr (complaint, "truncated") != NULL;
}

static gboolean
read_through_perf (const DgTextInput *input, const char *path, int complaints,
                   DgProfileBuilder *builder, const DgReadOptions *options, GError **error)
{
  g_autoptr (GSubprocess) perf = start_perf (path, complaints, error);
  if (perf == NULL)
    return dg_fail_in_file (input, error);

  const int fd =
      g_unix_input_stream_get_fd (G_UNIX_INPUT_STREAM (g_subprocess_get_stdout_pipe (perf)));
  g_autoptr (DgTextInput) text =
      dg_text_input_new_for_fd (fd, dg_text_input_get_name (input), options->cancellable);
  g_autoptr (GError) read_error = NULL;
  /* Only a lack of samples can be perf's fault; after any other error it may still be writing. */
  const gboolean gave_up = !dg_perf_script_read (text, builder, options->filter, &read_error) &&
                           !g_error_matches (read_error, DG_ERROR, DG_ERROR_NOT_A_PROFILE);
  if (gave_up || !g_subprocess_wait (perf, options->cancellable, error))
    {
      g_subprocess_force_exit (perf);
      g_subprocess_wait (perf, NULL, NULL);
      if (gave_up)
        g_propagate_error (error, g_steal_pointer (&read_error));
      return FALSE;
    }

  g_autofree char *complaint = read_complaints (complaints);
  if (!g_subprocess_get_successful (perf) || (read_error != NULL && complaint[0] != '\0'))
    {
      explain_failure (perf, complaint, error);
      return dg_fail_in_file (input, error);
    }
  if (read_error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&read_error));
      return FALSE;
    }
  note_complaint (input, builder, complaint);
  return TRUE;
}

gboolean
dg_perf_data_read (DgTextInput *input, DgProfileBuilder *builder, const DgReadOptions *options,
                   GError **error)
{
  const int complaints = open_complaints (error);
  if (complaints < 0)
    return dg_fail_in_file (input, error);

  /* Names such as /dev/stdin mean something else in the child. */
  const DgProfileFile *file = dg_text_input_get_file (input);
  const gboolean in_place =
      file->regular && !dg_text_input_is_packed (input) && !g_str_equal (file->path, "-") &&
      !g_str_has_prefix (file->path, "/dev/") && !g_str_has_prefix (file->path, "/proc/");
  g_autofree char *copy = NULL;
  const gboolean done =
      (in_place || copy_to_temporary_file (input, &copy, error)) &&
      read_through_perf (input, in_place ? file->path : copy, complaints, builder, options, error);
  if (copy != NULL)
    g_unlink (copy);
  close (complaints);
  return done;
}
