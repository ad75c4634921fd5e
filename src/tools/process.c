#include "tools/process.h"

#include <errno.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "config.h"
#include "model/errors.h"
#include "model/plain-text.h"

#define MOST_COMPLAINT_BYTES 4096
#define MOST_COMPLAINT_CHARS 400

/* No supervisor can reach the host, and Flatpak only sends SIGINT. So a script there says over
 * DG_EXTRA_FD which process the program will be, or 0 if it is missing, and leaves behind a shell
 * that kills the process group once that socket is closed. */
#define HOST_SCRIPT                                                                                \
  "command -v \"$0\" >/dev/null || { echo 0 >&3; exit; }; echo $$ >&3; "                           \
  "( (trap '' HUP TERM; read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & ); exec env \"$@\" 3>&-"

struct DgProcess
{
  char *name;
  GPid supervisor;
  GInputStream *lifeline;
  GInputStream *output;
  /* Standard input and standard error are files in memory. A pipe could fill up while its other end
   * is busy, or raise SIGPIPE. */
  int input;
  int complaints;
  /* Its pid is 0 until it is known. */
  DgProcessEnd end;
  /* In a Flatpak: the socket to HOST_SCRIPT, and what that said. Else -1 and 0. */
  int host;
  GPid host_pid;
};

gboolean
dg_is_in_flatpak (void)
{
  /* In another application's sandbox, such as an editor's, the tools are that sandbox's own. */
  return g_strcmp0 (g_getenv ("FLATPAK_ID"), DG_APP_ID) == 0;
}

/* Takes @all, and returns it changed. */
static GStrv
change_environment (GStrv all, const DgCommand *command)
{
  if (!command->is_shown)
    all = g_environ_setenv (all, "LC_ALL", "C", TRUE);
  for (const char *const *change = command->environment; change != NULL && *change != NULL;
       change++)
    {
      g_auto (GStrv) parts = g_strsplit (*change, "=", 2);
      all = parts[1] != NULL ? g_environ_setenv (all, parts[0], parts[1], TRUE)
                             : g_environ_unsetenv (all, parts[0]);
    }
  return all;
}

static gboolean
spawn (DgProcess *process, const DgCommand *command, const char *program, int extra_fd,
       GError **error)
{
  gsize size = 0;
  const char *input = command->input != NULL ? g_bytes_get_data (command->input, &size) : "";
  int lifeline[2];
  if (pwrite (process->input, input, size, 0) != (gssize) size || process->complaints < 0 ||
      socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) != 0)
    return dg_fail (error, DG_ERROR_TOOL, "%s: %s", process->name, g_strerror (errno));
  process->lifeline = g_unix_input_stream_new (lifeline[0], TRUE);

  g_auto (GStrv) environment = change_environment (g_get_environ (), command);
  DgSupervision task = { program,     command->argv,    (const char *const *) environment,
                         lifeline[1], command->scratch, command->is_shown,
                         extra_fd };
  int output = -1;
  const gboolean started = g_spawn_async_with_pipes_and_fds (
      command->folder, command->argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, dg_supervise, &task,
      process->input, -1, process->complaints, NULL, NULL, 0, &process->supervisor, NULL, &output,
      NULL, error);
  close (lifeline[1]);
  if (started)
    process->output = g_unix_input_stream_new (output, TRUE);
  return started;
}

static gboolean
fail_as_missing (const DgCommand *command, GError **error)
{
  if (command->if_missing != NULL)
    return dg_fail (error, DG_ERROR_TOOL, "%s", command->if_missing);
  return dg_fail (error, DG_ERROR_TOOL, _ ("%s is not installed."), command->argv[0]);
}

static gboolean
spawn_here (DgProcess *process, const DgCommand *command, int extra_fd, GError **error)
{
  g_autofree char *found = g_find_program_in_path (command->argv[0]);
  return found != NULL ? spawn (process, command, found, extra_fd, error)
                       : fail_as_missing (command, error);
}

/* The host has an environment of its own, so only the changes go there. */
static GStrv
list_host_arguments (const DgCommand *command)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_strv_builder_add_many (words, "flatpak-spawn", "--host",
                           "--forward-fd=" G_STRINGIFY (DG_EXTRA_FD), "/bin/sh", "-c", HOST_SCRIPT,
                           command->argv[0], NULL);
  for (const char *const *change = command->environment; change != NULL && *change != NULL;
       change++)
    if (strchr (*change, '=') == NULL)
      g_strv_builder_add_many (words, "-u", *change, NULL);
  g_auto (GStrv) settings = change_environment (g_new0 (char *, 1), command);
  g_strv_builder_addv (words, (const char **) settings);
  g_strv_builder_addv (words, (const char **) command->argv);
  return g_strv_builder_end (words);
}

static gboolean
spawn_on_host (DgProcess *process, const DgCommand *command, GError **error)
{
  int ends[2];
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return dg_fail (error, DG_ERROR_TOOL, "%s: %s", process->name, g_strerror (errno));
  process->host = ends[0];
  g_auto (GStrv) argv = list_host_arguments (command);
  DgCommand relay = *command;
  relay.argv = (const char *const *) argv;
  relay.environment = NULL;
  relay.if_missing = NULL;
  const gboolean started = spawn_here (process, &relay, ends[1], error);
  close (ends[1]);
  if (!started)
    return FALSE;

  char answer[32] = "";
  if (TEMP_FAILURE_RETRY (read (process->host, answer, sizeof answer - 1)) <= 0)
    return dg_fail (
        error, DG_ERROR_TOOL,
        _ ("%s could not be started outside the sandbox. Deltagrind needs permission to "
           "talk to org.freedesktop.Flatpak."),
        process->name);
  process->host_pid = (GPid) g_ascii_strtoll (answer, NULL, 10);
  return process->host_pid != 0 || fail_as_missing (command, error);
}

DgProcess *
dg_process_start (const DgCommand *command, GError **error)
{
  g_autoptr (DgProcess) process = g_new0 (DgProcess, 1);
  process->name = g_strdup (command->name != NULL ? command->name : command->argv[0]);
  /* It stays so if the supervisor is killed before it can tell. */
  process->end.wait_status = SIGKILL;
  process->host = -1;
  process->input = memfd_create ("input", MFD_CLOEXEC);
  process->complaints = memfd_create ("complaints", MFD_CLOEXEC);

  if (dg_is_in_flatpak () ? spawn_on_host (process, command, error)
                          : spawn_here (process, command, -1, error))
    return g_steal_pointer (&process);
  if (command->scratch != NULL)
    g_remove (command->scratch);
  return NULL;
}

void
dg_process_free (DgProcess *process)
{
  if (process->host >= 0)
    {
      /* The other end closes when the program is gone. Only then may its scratch folder go. */
      char unused = 0;
      shutdown (process->host, SHUT_WR);
      while (TEMP_FAILURE_RETRY (read (process->host, &unused, 1)) > 0)
        continue;
      close (process->host);
    }
  g_clear_object (&process->lifeline);
  while (process->supervisor > 0 && waitpid (process->supervisor, NULL, 0) < 0 && errno == EINTR)
    continue;
  g_clear_object (&process->output);
  close (process->input);
  close (process->complaints);
  g_free (process->name);
  g_free (process);
}

GInputStream *
dg_process_get_output (DgProcess *process)
{
  return process->output;
}

GBytes *
dg_process_read_all (DgProcess *process, gsize max_bytes, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) output = g_string_new (NULL);
  char block[16384];
  while (output->len <= max_bytes)
    {
      const gssize n =
          g_input_stream_read (process->output, block, sizeof block, cancellable, error);
      if (n <= 0)
        return n == 0 ? g_string_free_to_bytes (g_steal_pointer (&output)) : NULL;
      g_string_append_len (output, block, n);
    }
  g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("It is too large to show."));
  return NULL;
}

gboolean
dg_process_wait (DgProcess *process, DgProcessEnd *end, GCancellable *cancellable, GError **error)
{
  const gboolean has_ended =
      process->end.pid != 0 || g_input_stream_read (process->lifeline, &process->end,
                                                    sizeof process->end, cancellable, error) >= 0;
  *end = process->end;
  if (process->host_pid != 0)
    end->pid = process->host_pid;
  return has_ended;
}

gboolean
dg_process_finish (DgProcess *process, GCancellable *cancellable, GError **error)
{
  DgProcessEnd end;
  if (!dg_process_wait (process, &end, cancellable, error))
    return FALSE;
  if (end.wait_status == 0)
    return TRUE;
  g_autofree char *complaint = dg_process_get_complaint (process);
  if (WIFSIGNALED (end.wait_status))
    return dg_fail (error, DG_ERROR_TOOL, _ ("%s was killed: %s"), process->name,
                    g_strsignal (WTERMSIG (end.wait_status)));
  if (complaint[0] != '\0')
    return dg_fail (error, DG_ERROR_TOOL, _ ("%s failed: %s"), process->name, complaint);
  return dg_fail (error, DG_ERROR_TOOL, _ ("%s failed with status %d"), process->name,
                  WEXITSTATUS (end.wait_status));
}

char *
dg_process_get_complaint (const DgProcess *process)
{
  char bytes[MOST_COMPLAINT_BYTES + 1] = "";
  g_autoptr (GString) words = g_string_new ("");
  if (pread (process->complaints, bytes, MOST_COMPLAINT_BYTES, 0) > 0)
    for (char *rest = bytes, *word; (word = strtok_r (rest, " \t\r\n", &rest)) != NULL;)
      g_string_append_printf (words, "%s ", word);
  return dg_plain_text (g_strchomp (words->str), MOST_COMPLAINT_CHARS);
}

GBytes *
dg_process_run (const DgCommand *command, gsize max_bytes, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (DgProcess) process = dg_process_start (command, error);
  g_autoptr (GBytes) output =
      process != NULL ? dg_process_read_all (process, max_bytes, cancellable, error) : NULL;
  if (output == NULL || !dg_process_finish (process, cancellable, error))
    return NULL;
  return g_steal_pointer (&output);
}

GStrv
dg_output_split_at_nuls (GBytes *output)
{
  if (output == NULL)
    return NULL;
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  gsize size = 0;
  const char *text = g_bytes_get_data (output, &size);
  for (gsize at = 0; at < size; at += strlen (text + at) + 1)
    g_strv_builder_add (words, text + at);
  g_bytes_unref (output);
  return g_strv_builder_end (words);
}
