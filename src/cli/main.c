#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "config.h"
#include "jobs/data-folders.h"
#include "model/word-list.h"

typedef struct
{
  const char *name;
  DgCommandFunc run;
  const char *summary;
} Command;

static const Command commands[] = {
  { "compare", dg_compare_command, N_ ("Build and run two git revisions, and compare them") },
  { "bisect", dg_bisect_command, N_ ("Find the commit with the largest step, and explain it") },
  { "attempt", dg_attempt_command, N_ ("Record the working tree, and see whether an edit helped") },
  { "project", dg_project_command,
    N_ ("Show or save a repository’s commands, or clear its cache") },
  { "diff", dg_diff_command, N_ ("Compare two profiles, and say where the change starts") },
  { "show", dg_show_command, N_ ("List the functions of one profile") },
  { "annotate", dg_annotate_command, N_ ("Show a function’s costs line by line") },
  { "history", dg_history_command,
    N_ ("Follow the total and each function across a series of profiles") },
  { "parts", dg_parts_command, N_ ("List the dumps and threads of a run") },
  { "record", dg_record_command, N_ ("Run two commands under Callgrind, and compare them") },
};

static void
print_help (void)
{
  printf ("%s\n  deltagrind-cli %s\n\n%s\n\n%s\n", _ ("Usage:"), _ ("COMMAND [OPTION…] PROFILE…"),
          _ ("Compares profiles and says why one run is slower."), _ ("Commands:"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    printf ("  %-10s  %s\n", commands[i].name, _ (commands[i].summary));
  printf ("\n%s\n  %-10s  %s\n  %-10s  %s\n", _ ("Options:"), "-h, --help",
          _ ("Show this help, or after a command, its options"), "--version",
          _ ("Show the version"));
  printf ("\n%s\n  deltagrind-cli diff callgrind.out.1234 callgrind.out.1240\n", _ ("Example:"));
}

static DgExit
dispatch (char **args, GError **error)
{
  if (args[0] == NULL)
    return dg_cli_refuse (error, _ ("No command was given; see deltagrind-cli --help"));
  char help_option[] = "--help";
  char *help_args[] = { args[1], help_option, NULL };
  if (g_str_equal (args[0], "help") && args[1] != NULL)
    args = help_args;
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (args[0], commands[i].name))
      {
        g_autofree char *name = g_strconcat ("deltagrind-cli ", commands[i].name, NULL);
        g_set_prgname (name);
        return commands[i].run (args, error);
      }

  if (g_strv_contains (DG_WORDS ("--help", "-h", "help"), args[0]))
    print_help ();
  else if (g_str_equal (args[0], "--version"))
    puts ("deltagrind-cli " DG_VERSION);
  else
    return dg_cli_refuse (
        error,
        _ ("There is no command “%s”. To compare profiles, run deltagrind-cli diff BEFORE AFTER"),
        args[0]);
  return DG_EXIT_DONE;
}

/* The readers report a lack of memory themselves. Anywhere else GLib would abort. */
static void
on_fatal_error (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (strstr (message, "failed to allocate") != NULL)
    {
      fprintf (stderr, "%s\n", _ ("There is not enough memory for these profiles"));
      _exit (DG_EXIT_FAILED);
    }
  g_log_default_handler (domain, level, message, data);
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  /* All output is UTF-8. Without this, GLib prints question marks in the C locale. */
  if (!g_get_charset (NULL))
    setlocale (LC_CTYPE, "C.UTF-8");
  dg_bind_translations ();

  /* A limit on file size is then an error like a full disk, and leaves no temporary file. */
  signal (SIGXFSZ, SIG_IGN);
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error, NULL);

  g_autoptr (GError) error = NULL;
  const DgExit status = dispatch (argv + MIN (argc, 1), &error);
  if (error != NULL)
    dg_terminal_say ("%s", error->message);
  return (int) status;
}
