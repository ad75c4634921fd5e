#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/message.h"
#include "app/shell/tab-text.h"
#include "app/shell/window-private.h"
#include "jobs/job.h"

typedef struct
{
  DgWorkspace *workspace;
  /* Tabs that came through a pipe. */
  guint n_left_out;
  /* Held, so that the program outlives the write. */
  GApplication *app;
  /* A weak pointer. */
  DgWindow *window;
} Save;

void
dg_window_set_workspace (DgWindow *self, const DgWorkspace *workspace)
{
  g_free (self->workspace_path);
  g_free (self->workspace_checksum);
  self->workspace_path = g_strdup (workspace->path);
  self->workspace_checksum = g_strdup (workspace->checksum);
  dg_window_update (self);
}

static gpointer
write_workspace (gpointer workspace, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  return dg_workspace_save (workspace, error) ? workspace : NULL;
}

static void
report_saved (DgWindow *self, const char *name, guint n_left_out)
{
  g_autofree char *message =
      n_left_out == 0
          ? g_strdup_printf (_ ("Saved “%s”"), name)
          : g_strdup_printf (ngettext ("Saved “%s”, without %u tab that was read from a pipe",
                                       "Saved “%s”, without %u tabs that were read from a pipe",
                                       n_left_out),
                             name, n_left_out);
  dg_window_say (self, message);
}

static void save_to (DgWindow *self, const char *path, const char *checksum);

static void
on_replace (GtkWidget *owner, GtkWidget *extra G_GNUC_UNUSED, gpointer path)
{
  save_to (DG_WINDOW (owner), path, NULL);
}

static void
ask_to_replace (DgWindow *self, const char *name, const char *path)
{
  g_autofree char *heading = g_strdup_printf (_ ("“%s” has changed on disk"), name);
  const DgQuestion question = {
    .heading = heading,
    .body = _ ("Replacing it discards those changes. To keep them, save under another name."),
    .accept = _ ("_Replace"),
    .destructive = TRUE,
  };
  dg_ask (GTK_WIDGET (self), &question, on_replace, g_strdup (path), g_free);
}

static void
on_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree Save *save = data;
  g_autoptr (GError) error = NULL;
  const gboolean is_saved = dg_job_finish (result, &error) != NULL;
  g_autofree char *base = g_path_get_basename (save->workspace->path);
  g_autofree char *name = dg_path_text (base);
  if (save->window == NULL && !is_saved)
    g_message ("%s", error->message);
  else if (g_error_matches (error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_CHANGED))
    ask_to_replace (save->window, name, save->workspace->path);
  else if (!is_saved)
    dg_show_error (GTK_WIDGET (save->window), _ ("Could Not Save Workspace"), error);
  else if (save->window != NULL)
    {
      dg_window_set_workspace (save->window, save->workspace);
      report_saved (save->window, name, save->n_left_out);
    }

  g_clear_weak_pointer (&save->window);
  dg_workspace_free (save->workspace);
  g_application_release (save->app);
}

static void
save_to (DgWindow *self, const char *path, const char *checksum)
{
  Save *save = g_new (Save, 1);
  *save = (Save){ .workspace = dg_workspace_new (), .app = g_application_get_default () };
  save->workspace->path = g_strdup (path);
  save->workspace->checksum = g_strdup (checksum);
  save->n_left_out = dg_window_collect_tabs (self, save->workspace);
  g_set_weak_pointer (&save->window, self);
  g_application_hold (save->app);
  /* It cannot be cancelled, so the worker is done with its input when the callback frees that. */
  dg_job_start (write_workspace, save->workspace, NULL, NULL, NULL, on_written, save);
}

static void
on_path_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  DgWindow *self = DG_WINDOW (owner);
  const gboolean is_own = g_strcmp0 (paths[0], self->workspace_path) == 0;
  save_to (self, paths[0], is_own ? self->workspace_checksum : NULL);
}

void
dg_window_save_workspace_as (DgWindow *self)
{
  const char *path = self->workspace_path;
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : dg_window_dup_folder (self);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path)
                                       : g_strconcat (_ ("workspace"), DG_WORKSPACE_SUFFIX, NULL);
  const DgChooser chooser = {
    .mode = DG_CHOOSE_SAVE,
    .title = _ ("Save Workspace"),
    .folder = folder,
    .name = name,
    .filter_name = _ ("Workspaces"),
    .filter_pattern = "*" DG_WORKSPACE_SUFFIX,
  };
  dg_choose (GTK_WIDGET (self), &chooser, on_path_chosen, NULL, NULL);
}

void
dg_window_save_workspace (DgWindow *self)
{
  if (self->workspace_path != NULL)
    save_to (self, self->workspace_path, self->workspace_checksum);
  else
    dg_window_save_workspace_as (self);
}
