#include "jobs/source/editor.h"

#include <glib/gi18n.h>

#include "jobs/job.h"
#include "jobs/source/source-finder.h"
#include "model/recorded-path.h"

/* The desktop has no way to name a line, so each editor has its own. */
static const struct
{
  const char *programs;
  const char *arguments;
  gboolean in_terminal;
} editors[] = {
  { " gnome-text-editor gedit geany gvim emacs emacsclient pluma xed ", "+%l %f", FALSE },
  { " vim nvim nano micro hx ", "+%l %f", TRUE },
  { " code code-oss codium ", "--goto %f:%l", FALSE },
  { " kate kwrite mousepad clion clion.sh rustrover idea ", "--line %l %f", FALSE },
  { " subl sublime_text zed zeditor qtcreator kdevelop ", "%f:%l", FALSE },
};

typedef struct
{
  DgProfile *profile;
  DgSourceLocation location;
  char *file;
  guint32 line;
  char *command;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;
  dg_profile_unref (request->profile);
  dg_source_location_clear (&request->location);
  g_free (request->file);
  g_free (request->command);
  g_free (request);
}

static gboolean
run_command (const char *command, const char *path, guint32 line, gboolean in_terminal,
             GError **error)
{
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *number = g_strdup_printf ("%u", line);
  g_autoptr (GString) text = g_string_new (command);
  g_string_replace (text, "%l", number, 0);
  if (g_string_replace (text, "%f", quoted, 0) == 0)
    g_string_append_printf (text, " %s", quoted);
  g_string_replace (text, "%", "%%", 0);
  g_autoptr (GAppInfo) editor = g_app_info_create_from_commandline (
      text->str, NULL, in_terminal ? G_APP_INFO_CREATE_NEEDS_TERMINAL : G_APP_INFO_CREATE_NONE,
      error);
  return editor != NULL && g_app_info_launch (editor, NULL, NULL, error);
}

/* A script or a page would be run by its own type's program, so this asks for that of text. */
static gboolean
run_default (const char *path, guint32 line, GError **error)
{
  g_autoptr (GAppInfo) editor = g_app_info_get_default_for_type ("text/x-csrc", FALSE);
  if (editor == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("No editor is set up for source files"));
      return FALSE;
    }
  const char *program = g_app_info_get_executable (editor);
  g_autofree char *word =
      g_strdup_printf (" %s ", program != NULL ? dg_recorded_path_get_name (program) : "");
  for (gsize i = 0; i < G_N_ELEMENTS (editors); i++)
    if (strstr (editors[i].programs, word) != NULL)
      {
        g_autofree char *quoted = g_shell_quote (program);
        g_autofree char *command = g_strjoin (" ", quoted, editors[i].arguments, NULL);
        return run_command (command, path, line, editors[i].in_terminal, error);
      }
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_app_info_launch (editor, &(GList){ .data = file }, NULL, error);
}

static gpointer
run_request (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  g_autoptr (DgSourceFinder) finder =
      dg_source_finder_new (request->profile, &request->location, cancellable);
  g_autofree char *path =
      dg_source_finder_locate (finder, dg_recorded_path_skip_clone (request->file));
  if (path == NULL)
    {
      g_autofree char *name = g_filename_display_basename (request->file);
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s is not on this computer"), name);
      return NULL;
    }
  return GINT_TO_POINTER (request->command[0] != '\0'
                              ? run_command (request->command, path, request->line, FALSE, error)
                              : run_default (path, request->line, error));
}

void
dg_editor_start (const DgProfile *profile, const DgSourceLocation *location, const char *file,
                 guint32 line, const char *command, GAsyncReadyCallback callback,
                 gpointer user_data)
{
  Request *request = g_new (Request, 1);
  *request =
      (Request){ dg_profile_ref (profile), { 0 }, g_strdup (file), line, g_strdup (command) };
  dg_source_location_set (&request->location, location->folder, location->revision);
  dg_job_start (run_request, request, free_request, NULL, NULL, callback, user_data);
}
