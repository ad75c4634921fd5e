/* A program to record: workload ROUNDS [fork | fail | crash | wait]. It also counts its input. */
#include <signal.h>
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
  wait (NULL);
  if (strcmp (mode, "crash") == 0)
    raise (SIGTERM);
  if (strcmp (mode, "wait") == 0)
    pause ();
  return strcmp (mode, "fail") == 0 ? 3 : 0;
}
