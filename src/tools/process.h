/* The one way to start a program. Nothing that it starts outlives its DgProcess, or Deltagrind.
 * All of these functions block. To cancel, cancel the read or the wait, and free the process. */
#pragma once

#include <gio/gio.h>

#include "model/word-list.h"
#include "tools/supervisor.h"

/* It owns nothing. All but @argv may be left out. */
typedef struct
{
  /* The first is looked up on the PATH. */
  const char *const *argv;
  /* Where it runs. */
  const char *folder;
  /* Changes to the environment: "NAME=value" sets, and "NAME" unsets. */
  const char *const *environment;
  /* Its standard input, which is otherwise empty. */
  GBytes *input;
  /* Its output is for people: it keeps their locale, and standard error is part of it. */
  gboolean is_shown;
  /* A file or folder, by its absolute path, to delete when the process is freed or fails to start,
   * and even if Deltagrind is killed. */
  const char *scratch;
  /* What errors call it, in place of argv[0]. */
  const char *name;
  /* The error's message when it is not installed. */
  const char *if_missing;
} DgCommand;

typedef struct DgProcess DgProcess;

/* Whether this is Deltagrind's own Flatpak. Programs then run on the host, where only their process
 * group is ended, and a signal comes back as the exit status that a shell would give. */
gboolean dg_is_in_flatpak (void);

/* The whole output of a program that succeeds, with a '\0' after it. A program that is missing or
 * fails is DG_ERROR_TOOL, and more than @max_bytes is DG_ERROR_TOO_LARGE. */
GBytes *dg_process_run (const DgCommand *command, gsize max_bytes, GCancellable *cancellable,
                        GError **error);

/* Takes @output, whose words each end in a '\0'. NULL for NULL. */
GStrv dg_output_split_at_nuls (GBytes *output);

DgProcess *dg_process_start (const DgCommand *command, GError **error);
/* Kills whatever still runs of the program and its descendants, and waits for their end. */
void dg_process_free (DgProcess *process);

/* Standard output, which the process owns. It is a GUnixInputStream. */
GInputStream *dg_process_get_output (DgProcess *process);
/* The rest of the output, with a '\0' after it. */
GBytes *dg_process_read_all (DgProcess *process, gsize max_bytes, GCancellable *cancellable,
                             GError **error);
/* Waits for the program's end, which is an error unless it succeeds. Read its output first. */
gboolean dg_process_finish (DgProcess *process, GCancellable *cancellable, GError **error);
/* The same for a caller that judges the end itself. */
gboolean dg_process_wait (DgProcess *process, DgProcessEnd *end, GCancellable *cancellable,
                          GError **error);
/* The start of its standard error, as plain text on one line. It may be empty. */
char *dg_process_get_complaint (const DgProcess *process);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgProcess, dg_process_free)
