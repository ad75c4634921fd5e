#include "app/shell/arguments.h"

#include <glib/gi18n.h>

#include "config.h"

#define EXIT_USAGE 2

void
dg_arguments_declare (GApplication *app)
{
  static const GOptionEntry entries[] = {
    { "vs", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Separate the repeated runs of Before and After, or of the points of a history"), NULL },
    { "project", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Open a git repository as a project"),
      N_ ("DIR") },
    { "example", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open the example"), NULL },
    { "new-window", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open a new window"), NULL },
    { "standalone", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Do not hand the files to a Deltagrind that is already running"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
    G_OPTION_ENTRY_NULL,
  };
  g_application_add_main_option_entries (app, entries);
  g_application_set_option_context_summary (
      app, _ ("Compares two profiles or folders, Before and After. Three or "
              "more, or one folder, open as a history."));
}

void
dg_arguments_mark_sides (char **arguments)
{
  for (char **at = arguments; *at != NULL && !g_str_equal (*at, "--"); at++)
    if (g_str_equal (*at, "--vs"))
      **at = '\0';
}

/* Never NULL. The strings are borrowed. */
static const char **
list_files (GVariantDict *options)
{
  const char **files = NULL;
  g_variant_dict_lookup (options, G_OPTION_REMAINING, "^a&ay", &files);
  return files != NULL ? files : g_new0 (const char *, 1);
}

int
dg_arguments_check (GApplication *app, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("deltagrind %s\n", DG_VERSION);
      return EXIT_SUCCESS;
    }

  gboolean standalone = g_variant_dict_contains (options, "standalone");
  g_autofree const char **files = list_files (options);
  for (gsize i = 0; files[i] != NULL; i++)
    {
      /* Another process could not read this one's pipes. */
      standalone |= dg_path_is_descriptor (files[i]);
      if (*files[i] == '\0' && (i == 0 || files[i + 1] == NULL || *files[i + 1] == '\0'))
        {
          g_printerr ("deltagrind: %s\n", _ ("--vs needs a profile on each side"));
          return EXIT_USAGE;
        }
    }
  if (standalone)
    g_application_set_flags (app, g_application_get_flags (app) | G_APPLICATION_NON_UNIQUE);
  return -1;
}

static char *
resolve (const char *file, const char *folder)
{
  if (dg_path_is_descriptor (file))
    return g_strdup (file);
  g_autofree char *from_uri =
      g_str_has_prefix (file, "file://") ? g_filename_from_uri (file, NULL, NULL) : NULL;
  return dg_path_make_absolute (from_uri != NULL ? from_uri : file, folder);
}

/* Takes the files up to the next mark, and moves @files past it. */
static GStrv
take_paths (const char *const **files, const char *folder)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  while (**files != NULL)
    {
      const char *file = *(*files)++;
      if (*file == '\0')
        break;
      g_autofree char *path = resolve (file, folder);
      g_strv_builder_add (paths, path);
    }
  return g_strv_builder_end (paths);
}

void
dg_arguments_open (GApplicationCommandLine *command_line, DgWindow *window)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  if (g_variant_dict_contains (options, "example"))
    dg_window_open_example (window);

  const char *folder = g_application_command_line_get_cwd (command_line);
  const char *project = NULL;
  if (g_variant_dict_lookup (options, "project", "^&ay", &project))
    {
      g_autofree char *path = resolve (project, folder);
      dg_window_open_project (window, path);
    }

  g_autofree const char **files = list_files (options);
  g_autoptr (DgTabState) points = dg_tab_state_new_history (dg_history_state_new ());
  for (const char *const *rest = files; *rest != NULL;)
    {
      g_auto (DgInput) runs = { .paths = take_paths (&rest, folder) };
      dg_history_state_append (points->history, &runs, NULL);
    }

  const guint n_points = points->history->entries->len;
  if (n_points == 1)
    dg_window_open_paths (
        window, (const char *const *) dg_history_state_get_input (points->history, 0)->paths);
  else if (n_points == DG_N_SIDES)
    {
      g_autoptr (DgTabState) sides = dg_tab_state_new_comparison (dg_request_new (NULL, NULL));
      for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
        dg_input_set (&sides->request->inputs[side],
                      dg_history_state_get_input (points->history, side));
      dg_window_open_tab (window, sides);
    }
  else if (n_points > 0)
    dg_window_open_tab (window, points);
}
