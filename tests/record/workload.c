/* A program to record: workload ROUNDS [MODE]. It also counts its input. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void
churn (long rounds)
{
  for (volatile long i = 0; i < rounds; i++)
    continue;
}

static int
leave (void *unused)
{
  _exit (unused != NULL);
}

/* None of these children gets as far as another program. */
static void
start_idle_child (const char *mode, char **argv)
{
  static char stack[65536];
  pid_t child;
  /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.vfork): it is what is being tested. */
  if (strcmp (mode, "vfork") == 0 && vfork () == 0)
    _exit (0);
  if (strcmp (mode, "_Fork") == 0 && _Fork () == 0)
    _exit (0);
  if (strcmp (mode, "clone") == 0)
    clone (leave, stack + sizeof stack, SIGCHLD, NULL);
  if (strcmp (mode, "posix_spawn") == 0)
    posix_spawn (&child, "/absent", NULL, NULL, argv, environ);
}

int
main (int argc, char **argv)
{
  const long rounds = argc > 1 ? strtol (argv[1], NULL, 10) : 0;
  const char *mode = argc > 2 ? argv[2] : "";
  int n_bytes = 0;
  while (getchar () != EOF)
    n_bytes++;
  printf ("process %d: %ld rounds, %d bytes\n", getpid (), rounds, n_bytes);
  fflush (stdout);
  churn (rounds);

  if (strcmp (mode, "fork") == 0 && fork () == 0)
    churn (rounds);
  start_idle_child (mode, argv);
  wait (NULL);
  if (strcmp (mode, "crash") == 0)
    raise (SIGTERM);
  while (strcmp (mode, "chatter") == 0)
    puts (mode);
  if (strcmp (mode, "wait") == 0)
    pause ();
  return strcmp (mode, "fail") == 0 ? 3 : 0;
}
