#include "jobs/record/shell.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/wait.h>

#include "model/plain-text.h"

#define TAIL_BYTES 8192
#define MOST_QUOTED_CHARS 200

gboolean
dg_shell_run (DgShell *shell, const char *script, DgCommand command, GCancellable *cancellable,
              GError **error)
{
  command.argv = (const char *const[]){ "/bin/sh", "-c", script, NULL };
  command.is_shown = TRUE;
  shell->tail = g_string_new (NULL);
  shell->process = dg_process_start (&command, error);
  if (shell->process == NULL)
    return FALSE;
  char bytes[16384];
  for (gssize n; (n = g_input_stream_read (dg_process_get_output (shell->process), bytes,
                                           sizeof bytes, cancellable, NULL)) > 0;)
    {
      g_string_append_len (shell->tail, bytes, n);
      g_string_erase (shell->tail, 0, MAX ((gssize) shell->tail->len - TAIL_BYTES, 0));
      shell->on_output (bytes, (gsize) n, shell->user_data);
    }
  return dg_process_wait (shell->process, &shell->end, cancellable, error);
}

void
dg_shell_clear (DgShell *shell)
{
  g_clear_pointer (&shell->process, dg_process_free);
  if (shell->tail != NULL)
    g_string_free (shell->tail, TRUE);
}

char *
dg_shell_describe_failure (const DgRecordPlan *plan, int status)
{
  if (WIFSIGNALED (status))
    return g_strdup_printf (_ ("the program was killed (%s)"), g_strsignal (WTERMSIG (status)));
  return g_strdup_printf (
      plan->must_succeed
          ? _ ("the program failed with exit status %d")
          : _ ("the program failed with exit status %d; if that is expected, allow failure"),
      WEXITSTATUS (status));
}

char *
dg_shell_quote_reason (const char *output, const char *mark)
{
  g_autofree char *tail = g_strstrip (g_strdup (output));
  const char *line = mark != NULL ? strstr (tail, mark) : NULL;
  if (line == NULL)
    line = tail + strlen (tail);
  while (line > tail && line[-1] != '\n')
    line--;
  g_autofree char *reason = g_strndup (line, strcspn (line, "\n"));
  return dg_plain_text (reason, MOST_QUOTED_CHARS);
}
