#include "tools/script-process.h"

#include <errno.h>
#include <gio/gunixinputstream.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define READ_BYTES 16384

static void
prepare_child (gpointer data G_GNUC_UNUSED)
{
  setsid ();
  dup2 (STDOUT_FILENO, STDERR_FILENO);
  /* GIO ignores it, and a child would inherit that. */
  signal (SIGPIPE, SIG_DFL);
}

/* Runs in the thread that cancels, so nothing outlives a program that then quits. */
static void
kill_group (GCancellable *cancellable G_GNUC_UNUSED, gpointer pid)
{
  kill (-*(const GPid *) pid, SIGKILL);
}

static void
forward_output (int fd, DgOutputFunc on_output, gpointer user_data, GCancellable *cancellable)
{
  g_autoptr (GInputStream) output = g_unix_input_stream_new (fd, TRUE);
  char bytes[READ_BYTES];
  for (gssize n; (n = g_input_stream_read (output, bytes, sizeof bytes, cancellable, NULL)) > 0;)
    on_output (bytes, (gsize) n, user_data);
}

gboolean
dg_script_run (const char *script, const char *folder, DgOutputFunc on_output, gpointer user_data,
               DgScriptEnd *end, GCancellable *cancellable, GError **error)
{
  const char *const argv[] = { "/bin/sh", "-c", script, NULL };
  int output = -1;
  if (!g_spawn_async_with_pipes_and_fds (
          folder, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDIN_FROM_DEV_NULL,
          prepare_child, NULL, -1, -1, -1, NULL, NULL, 0, &end->pid, NULL, &output, NULL, error))
    return FALSE;

  const gulong handler =
      cancellable != NULL
          ? g_cancellable_connect (cancellable, G_CALLBACK (kill_group), &end->pid, NULL)
          : 0;
  forward_output (output, on_output, user_data, cancellable);

  /* Until it is reaped, no other process can get its id and be killed in its place. */
  siginfo_t info;
  while (waitid (P_PID, (id_t) end->pid, &info, WEXITED | WNOWAIT) < 0 && errno == EINTR)
    continue;
  g_cancellable_disconnect (cancellable, handler);
  waitpid (end->pid, &end->wait_status, 0);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
