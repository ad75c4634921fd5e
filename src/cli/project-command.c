/* "project": the commands of a repository, and its cache. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/project-options.h"
#include "state/project/project-cache.h"
#include "state/project/suggestion.h"

static void
suggest (DgProject *project, gboolean suggests_build)
{
  const DgSuggestion *suggestion = dg_suggestion_find (project->checkout);
  if (suggestion == NULL)
    return;
  if (suggests_build && project->build == NULL)
    project->build = g_strdup (suggestion->build);
  if (project->benchmarks->len == 0)
    dg_project_add_benchmark (project, NULL)->run = g_strdup (suggestion->run);
}

static gboolean
write_project (const DgCli *cli, const DgProject *project, GError **error)
{
  g_autoptr (DgOutputFile) file = dg_output_file_open (cli->output, error);
  if (file == NULL)
    return FALSE;
  const DgTextTarget target = dg_cli_get_text_target (cli, file);
  g_autofree char *text = dg_project_to_text (project);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    dg_terminal_write_line (&target, DG_TONE_PLAIN, *line);
  return dg_output_file_commit (file, error);
}

DgExit
dg_project_command (char **args, GError **error)
{
  g_auto (DgProjectOptions) options = { 0 };
  gboolean saves = FALSE, clears = FALSE;
  g_autoptr (DgCli) cli = dg_cli_new (
      "project",
      _ ("Shows a repository’s commands, or suggests some, and the space that its cache takes."), 0,
      DG_FORMAT_BIT (DG_FORMAT_TEXT));
  const GOptionEntry entries[] = {
    { "save", 0, 0, G_OPTION_ARG_NONE, &saves, N_ ("Write the commands to deltagrind.ini"), NULL },
    { "clear-cache", 0, 0, G_OPTION_ARG_NONE, &clears,
      N_ ("Delete the project’s builds, recordings and attempts"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, entries, GETTEXT_PACKAGE);
  dg_project_options_add (&options, cli);
  if (!dg_cli_parse (cli, args, error) ||
      (cli->n_operands > 0 && !dg_cli_fail (error, _ ("“project” takes only options"))))
    return DG_EXIT_FAILED;
  g_autoptr (DgProject) project = dg_project_options_load (&options, FALSE, error);
  if (project == NULL)
    return DG_EXIT_FAILED;

  g_autofree char *path = g_build_filename (project->checkout, DG_PROJECT_FILE, NULL);
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    suggest (project, options.build == NULL);
  if ((saves && !dg_project_save (project, error)) ||
      (clears && !dg_project_cache_clear (project, NULL, error)) ||
      !write_project (cli, project, error))
    return DG_EXIT_FAILED;
  g_autofree char *folder = dg_project_cache_dup_path (project, NULL);
  g_autofree char *size = g_format_size (dg_project_cache_measure (project, NULL));
  dg_terminal_say (_ ("The cache takes %s in %s"), size, folder);
  return DG_EXIT_DONE;
}
