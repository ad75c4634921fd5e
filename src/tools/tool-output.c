#include "tools/tool-output.h"

#include <glib/gi18n.h>

#include "model/errors.h"

static GSubprocess *
spawn (const char *const *argv, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  /* A profile decides which files these tools see, and must not make them reach the network. */
  g_subprocess_launcher_setenv (launcher, "GIT_ALLOW_PROTOCOL", "", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "DEBUGINFOD_URLS");
  /* Set inside git's hooks, where they would override -C. */
  g_subprocess_launcher_unsetenv (launcher, "GIT_DIR");
  g_subprocess_launcher_unsetenv (launcher, "GIT_WORK_TREE");
  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, argv, NULL);
  if (process == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s is not installed."), argv[0]);
  return process;
}

static gboolean
read_all (GInputStream *stream, GString *output, gsize max_bytes, GCancellable *cancellable,
          GError **error)
{
  char block[16384];
  while (output->len <= max_bytes)
    {
      const gssize n = g_input_stream_read (stream, block, sizeof block, cancellable, error);
      if (n <= 0)
        return n == 0;
      g_string_append_len (output, block, n);
    }
  g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("It is too large to show."));
  return FALSE;
}

GBytes *
dg_read_tool_output (const char *const *argv, gsize max_bytes, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GSubprocess) process = spawn (argv, error);
  if (process == NULL)
    return NULL;

  g_autoptr (GString) output = g_string_new (NULL);
  if (!read_all (g_subprocess_get_stdout_pipe (process), output, max_bytes, cancellable, error) ||
      !g_subprocess_wait (process, cancellable, error))
    {
      g_subprocess_force_exit (process);
      return NULL;
    }
  if (!g_subprocess_get_successful (process))
    {
      g_set_error (error, DG_ERROR, DG_ERROR_TOOL, _ ("%s could not read it."), argv[0]);
      return NULL;
    }
  return g_string_free_to_bytes (g_steal_pointer (&output));
}
