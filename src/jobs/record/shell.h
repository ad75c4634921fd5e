/* A script of the user's under sh, whose output people follow. */
#pragma once

#include "jobs/record/record-plan.h"
#include "tools/process.h"

/* @length is not 0. */
typedef void (*DgOutputFunc) (const char *bytes, gsize length, gpointer user_data);

typedef struct
{
  DgOutputFunc on_output;
  gpointer user_data;

  /* The rest is valid after a run. Until this is freed, the command's scratch folder stays. */
  DgProcess *process;
  DgProcessEnd end;
  /* The end of the output. */
  GString *tail;
} DgShell;

/* Blocks until @script ends; how it ended is no error. @command has all but its argv. */
gboolean dg_shell_run (DgShell *shell, const char *script, DgCommand command,
                       GCancellable *cancellable, GError **error);
void dg_shell_clear (DgShell *shell);

/* Of a recorded program whose wait status is not 0. */
char *dg_shell_describe_failure (const DgRecordPlan *plan, int status);
/* The first line of @output that holds @mark, which may be NULL, or else its last, as plain text.
 */
char *dg_shell_quote_reason (const char *output, const char *mark);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgShell, dg_shell_clear)
