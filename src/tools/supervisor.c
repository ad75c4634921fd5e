/* This runs in the fork of a threaded program, so it must not allocate or take a lock. */
#include "tools/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define LIFELINE STDIN_FILENO
/* As in the shell. */
#define STATUS_CANNOT_RUN 126

/* Reaps orphans until the program has ended. That stays a zombie, so that its id is not reused. */
static gboolean
has_ended (DgProcessEnd *end)
{
  for (;;)
    {
      siginfo_t info = { 0 };
      if (waitid (P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
        return FALSE;
      if (info.si_pid == end->pid)
        {
          end->wait_status =
              info.si_code == CLD_EXITED ? W_EXITCODE (info.si_status, 0) : info.si_status;
          return TRUE;
        }
      waitpid (info.si_pid, NULL, 0);
    }
}

static void
wait_until_released (pid_t program, const sigset_t *blocked)
{
  struct pollfd watched[] = { { LIFELINE, POLLIN, 0 }, { signalfd (-1, blocked, 0), POLLIN, 0 } };
  DgProcessEnd end = { .pid = program };
  while (!has_ended (&end))
    {
      struct signalfd_siginfo info;
      if (poll (watched, 2, -1) < 0 || watched[0].revents != 0 ||
          read (watched[1].fd, &info, sizeof info) < 0)
        return;
    }
  if (write (LIFELINE, &end, sizeof end) > 0)
    poll (watched, 1, -1);
}

/* The children of those that it kills become its own, for the next call. */
static gboolean
kill_children (void)
{
  char list[4096] = "";
  const int fd = open ("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
  gboolean has_killed = FALSE;
  if (read (fd, list, sizeof list - 1) > 0)
    for (char *at = list, *after; (after = strchr (at, ' ')) != NULL; at = after + 1)
      {
        const pid_t child = (pid_t) strtol (at, NULL, 10);
        has_killed |= kill (child, SIGKILL) == 0 && waitpid (child, NULL, 0) == child;
      }
  close (fd);
  return has_killed;
}

void
dg_supervise (gpointer supervision)
{
  const DgSupervision *task = supervision;
  /* What kills Deltagrind by its group or its name must spare this process. */
  setsid ();
  prctl (PR_SET_NAME, "dg-supervisor");
  prctl (PR_SET_CHILD_SUBREAPER, 1);

  const pid_t program = fork ();
  if (program == 0)
    {
      setsid ();
      if (task->joins_outputs)
        dup2 (STDOUT_FILENO, STDERR_FILENO);
      if (task->extra_fd >= 0 && dup2 (task->extra_fd, DG_EXTRA_FD) >= 0)
        fcntl (DG_EXTRA_FD, F_SETFD, 0);
      execvpe (task->program, (char *const *) task->argv, (char *const *) task->environment);
    }
  if (program <= 0)
    _exit (STATUS_CANNOT_RUN);

  sigset_t all;
  sigfillset (&all);
  sigprocmask (SIG_BLOCK, &all, NULL);
  dup2 (task->lifeline, LIFELINE);
  closefrom (LIFELINE + 1);
  wait_until_released (program, &all);

  kill (-program, SIGKILL);
  while (kill_children ())
    continue;
  if (task->scratch != NULL)
    execl ("/bin/rm", "rm", "-rf", "--", task->scratch, NULL);
  _exit (0);
}
