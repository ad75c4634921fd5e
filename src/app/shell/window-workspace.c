#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/message.h"
#include "app/shell/tab-text.h"
#include "app/shell/window-private.h"
#include "jobs/job.h"
#include "state/workspace/workspace-file.h"

typedef struct
{
  DgWorkspace *workspace;
  char *path;
  /* Tabs that came through a pipe. */
  guint n_left_out;
  /* Held, so that the program outlives the write. */
  GApplication *app;
  /* A weak pointer. */
  DgWindow *window;
} Save;

void
dg_window_set_workspace_path (DgWindow *self, const char *path)
{
  g_autofree char *old = self->workspace_path;
  self->workspace_path = g_strdup (path);
  dg_window_update (self);
}

static gpointer
write_workspace (gpointer input, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  const Save *save = input;
  return dg_workspace_save (save->workspace, save->path, error) ? g_strdup (save->path) : NULL;
}

static void
report_saved (DgWindow *self, const char *path, guint n_left_out)
{
  g_autofree char *base = g_path_get_basename (path);
  g_autofree char *name = dg_path_text (base);
  g_autofree char *message =
      n_left_out == 0
          ? g_strdup_printf (_ ("Saved “%s”"), name)
          : g_strdup_printf (ngettext ("Saved “%s”, without %u tab that was read from a pipe",
                                       "Saved “%s”, without %u tabs that were read from a pipe",
                                       n_left_out),
                             name, n_left_out);
  dg_window_set_workspace_path (self, path);
  dg_window_say (self, message);
}

static void
on_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree Save *save = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = dg_job_finish (result, &error);
  if (save->window != NULL && path != NULL)
    report_saved (save->window, path, save->n_left_out);
  else if (save->window != NULL)
    dg_show_error (GTK_WIDGET (save->window), _ ("Could Not Save Workspace"), error);
  else if (path == NULL)
    g_message ("%s", error->message);

  g_clear_weak_pointer (&save->window);
  dg_workspace_free (save->workspace);
  g_free (save->path);
  g_application_release (save->app);
}

static void
save_to (DgWindow *self, const char *path)
{
  Save *save = g_new (Save, 1);
  *save = (Save){ .workspace = dg_workspace_new (),
                  .path = g_strdup (path),
                  .app = g_application_get_default () };
  save->n_left_out = dg_window_collect_tabs (self, save->workspace);
  g_set_weak_pointer (&save->window, self);
  g_application_hold (save->app);
  /* It cannot be cancelled, so the worker is done with its input when the callback frees that. */
  dg_job_start (write_workspace, save, NULL, g_free, NULL, on_written, save);
}

static void
on_path_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  save_to (DG_WINDOW (owner), paths[0]);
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
    save_to (self, self->workspace_path);
  else
    dg_window_save_workspace_as (self);
}
