/* A process between Deltagrind and a program that it starts. Orphans fall to it, so it knows every
 * descendant, whatever its group or session. It also survives a Deltagrind that is killed. */
#pragma once

#include <glib.h>

#define DG_EXTRA_FD 3

typedef struct
{
  GPid pid;
  /* As waitpid() gives it. */
  int wait_status;
} DgProcessEnd;

typedef struct
{
  const char *program;
  const char *const *argv;
  const char *const *environment;
  /* A socket. The supervisor sends the program's DgProcessEnd. Once the other end is closed, it
   * kills all that is left, deletes @scratch if there is one, and exits. */
  int lifeline;
  const char *scratch;
  gboolean joins_outputs;
  /* The program gets this as DG_EXTRA_FD, unless it is -1. */
  int extra_fd;
} DgSupervision;

/* Makes a process that has just been forked the supervisor of a DgSupervision. */
G_NORETURN void dg_supervise (gpointer supervision);
