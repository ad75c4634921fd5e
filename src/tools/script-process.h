/* Runs a shell script to its end, in a process group of its own so that all of it can be stopped.
 */
#pragma once

#include <gio/gio.h>

typedef void (*DgOutputFunc) (const char *bytes, gsize length, gpointer user_data);

typedef struct
{
  GPid pid;
  /* As waitpid() gives it. */
  int wait_status;
} DgScriptEnd;

/* Blocks until the script, and whatever inherited its output, has ended. It reads no input, and
 * both of its outputs go to @on_output. Cancelling kills the group at once. @folder may be NULL. */
gboolean dg_script_run (const char *script, const char *folder, DgOutputFunc on_output,
                        gpointer user_data, DgScriptEnd *end, GCancellable *cancellable,
                        GError **error);
