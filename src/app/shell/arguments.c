#include "app/shell/arguments.h"

#include <glib/gi18n.h>

#include "config.h"

#define EXIT_USAGE 2

void
dg_arguments_declare (GApplication *app)
{
  static const GOptionEntry entries[] = {
    { "vs", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Separate repeated runs: those of Before come first, those of After follow"), NULL },
    { "example", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open the example"), NULL },
    { "new-window", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Open a new window"), NULL },
    { "standalone", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Do not hand the files to a Deltagrind that is already running"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
    G_OPTION_ENTRY_NULL,
  };
  g_application_add_main_option_entries (app, entries);
  g_application_set_option_context_summary (app,
                                            _ ("Compares two profiles, Before and After. Three or "
                                               "more, or a folder, open as a history."));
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
  guint n_marks = 0;
  for (gsize i = 0; files[i] != NULL; i++)
    {
      /* Another process could not read this one's pipes. */
      standalone |= dg_path_is_descriptor (files[i]);
      if (*files[i] == '\0' && (++n_marks > 1 || i == 0 || files[i + 1] == NULL))
        {
          g_printerr ("deltagrind: %s\n",
                      _ ("--vs stands once, between the files of the two sides"));
          return EXIT_USAGE;
        }
    }
  if (standalone)
    g_application_set_flags (app, g_application_get_flags (app) | G_APPLICATION_NON_UNIQUE);
  return -1;
}

gboolean
dg_arguments_want_new_window (GApplicationCommandLine *command_line)
{
  return g_variant_dict_contains (g_application_command_line_get_options_dict (command_line),
                                  "new-window");
}

gboolean
dg_arguments_have_files (GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  return g_variant_dict_contains (options, G_OPTION_REMAINING) ||
         g_variant_dict_contains (options, "example");
}

static char *
resolve (const char *file, const char *folder)
{
  if (dg_path_is_descriptor (file))
    return g_strdup (file);
  char *from_uri =
      g_str_has_prefix (file, "file://") ? g_filename_from_uri (file, NULL, NULL) : NULL;
  return from_uri != NULL ? from_uri : g_canonicalize_filename (file, folder);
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
  g_autofree const char **files = list_files (options);
  const char *const *rest = files;
  g_auto (GStrv) first = take_paths (&rest, folder);
  if (*rest != NULL)
    {
      g_autoptr (DgTabState) runs = dg_tab_state_new_comparison (dg_request_new (NULL, NULL));
      runs->request->inputs[DG_BEFORE].paths = g_steal_pointer (&first);
      runs->request->inputs[DG_AFTER].paths = take_paths (&rest, folder);
      dg_window_open_tab (window, runs);
    }
  else if (first[0] != NULL)
    dg_window_open_paths (window, (const char *const *) first, DG_PATHS_AS_GIVEN);
}
