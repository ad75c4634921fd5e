#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/compat/message.h"
#include "app/history/history-page.h"
#include "app/shell/comparison-tab.h"
#include "app/shell/tab-text.h"
#include "app/shell/window-private.h"
#include "app/suite/suite-page.h"
#include "jobs/data-folders.h"
#include "jobs/job.h"
#include "tools/git.h"

/* Where the answer goes. Without a tab, all opens in new ones. */
typedef struct
{
  DgWindow *window;
  /* A weak pointer. A history takes any profiles; a comparison takes one alone, as @side. */
  DgTab *tab;
  DgSide side;
} Target;

static gpointer
open_as_given (gpointer paths, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  return dg_workspace_open_paths (paths, DG_PATHS_AS_GIVEN, error);
}

static gpointer
open_oldest_first (gpointer paths, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  return dg_workspace_open_paths (paths, DG_PATHS_OLDEST_FIRST, error);
}

/* The top of a checkout, dropped alone, is a project. */
static gpointer
open_dropped (gpointer data, GCancellable *cancellable, GError **error)
{
  const char *const *paths = data;
  g_autofree char *checkout = paths[1] == NULL ? dg_git_find_checkout (paths[0]) : NULL;
  if (g_strcmp0 (checkout, paths[0]) != 0)
    return open_oldest_first (data, cancellable, error);
  DgWorkspace *opened = dg_workspace_new ();
  g_ptr_array_add (opened->tabs, dg_tab_state_new_project (checkout));
  return opened;
}

static gboolean
give_to_tab (const Target *target, const DgTabState *state)
{
  g_autoptr (GPtrArray) paths = dg_tab_state_list_paths (state);
  const gboolean is_one_profile = state->request != NULL && paths->len == 1 && !state->is_suite;
  if (DG_IS_HISTORY_PAGE (target->tab) && state->project == NULL)
    dg_timeline_add_paths (dg_history_page_get_timeline (DG_HISTORY_PAGE (target->tab)),
                           (const char *const *) paths->pdata);
  else if (DG_IS_SUITE_PAGE (target->tab) && state->history != NULL &&
           state->history->folder != NULL)
    dg_suite_page_set_folder (DG_SUITE_PAGE (target->tab), target->side, state->history->folder);
  else if (DG_IS_COMPARISON_TAB (target->tab) && is_one_profile)
    dg_comparison_tab_set_side (DG_COMPARISON_TAB (target->tab), target->side,
                                (const char *const *) paths->pdata);
  else
    return FALSE;
  return TRUE;
}

static void
place (const Target *target, const DgWorkspace *opened)
{
  if (opened->path == NULL && target->tab != NULL &&
      give_to_tab (target, dg_workspace_get_tab (opened, 0)))
    return;
  dg_window_open_tabs (target->window, opened);
  if (opened->path != NULL)
    dg_window_set_workspace (target->window, opened);
}

static void
on_examined (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree Target *target = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (DgWorkspace) opened = dg_job_finish (result, &error);
  if (opened != NULL)
    place (target, opened);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    dg_show_error (GTK_WIDGET (target->window), _ ("Could Not Open Workspace"), error);
  g_clear_weak_pointer (&target->tab);
}

static void
open_into (DgWindow *self, const char *const *paths, DgJobFunc open, DgTab *tab, DgSide side)
{
  Target *target = g_new (Target, 1);
  *target = (Target){ .window = self, .side = side };
  g_set_weak_pointer (&target->tab, tab);
  dg_job_start (open, g_strdupv ((char **) paths), (GDestroyNotify) g_strfreev,
                (GDestroyNotify) dg_workspace_free, self->cancellable, on_examined, target);
}

void
dg_window_open_paths (DgWindow *self, const char *const *paths)
{
  open_into (self, paths, open_as_given, NULL, DG_BEFORE);
}

void
dg_window_take_drop (DgWindow *self, const char *const *paths, DgSide side)
{
  open_into (self, paths, open_dropped, dg_window_get_tab (self), side);
}

void
dg_window_open_example (DgWindow *self)
{
  g_autofree char *folder = dg_find_example_folder ();
  g_autofree char *before = g_build_filename (folder, "before.callgrind", NULL);
  g_autofree char *after = g_build_filename (folder, "after.callgrind", NULL);
  g_autoptr (DgTabState) state = dg_tab_state_new_comparison (dg_request_new (before, after));
  dg_window_open_tab (self, state);
}

void
dg_window_open_project (DgWindow *self, const char *folder)
{
  g_autoptr (DgTabState) state = dg_tab_state_new_project (folder);
  dg_window_open_tab (self, state);
}

char *
dg_window_dup_folder (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  g_autoptr (DgTabState) state = tab != NULL ? dg_tab_dup_state (tab) : NULL;
  return state != NULL ? dg_tab_find_folder (state) : NULL;
}

/* There is no filter: profiles go by any name. */
static void
choose (DgWindow *self, DgChooserMode mode, const char *title, DgChosenFunc func, gpointer data)
{
  g_autofree char *folder = dg_window_dup_folder (self);
  const DgChooser chooser = { .mode = mode, .title = title, .folder = folder };
  dg_choose (GTK_WIDGET (self), &chooser, func, data, NULL);
}

static void
on_files_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  DgWindow *self = DG_WINDOW (owner);
  DgTab *tab = dg_window_get_tab (self);
  DgSide side = DG_BEFORE;
  const gboolean is_waiting =
      DG_IS_COMPARISON_TAB (tab) && dg_comparison_tab_is_waiting (DG_COMPARISON_TAB (tab), &side);
  open_into (self, paths, open_oldest_first, is_waiting ? tab : NULL, side);
}

void
dg_window_choose_files (DgWindow *self)
{
  choose (self, DG_CHOOSE_FILES, _ ("Open Profiles or a Workspace"), on_files_chosen, NULL);
}

void
dg_window_choose_folder (DgWindow *self)
{
  choose (self, DG_CHOOSE_FOLDER, _ ("Open a Folder of Profiles"), on_files_chosen, NULL);
}

static void
on_after_folder_chosen (GtkWidget *owner, const char *const *paths, gpointer before)
{
  g_autoptr (DgTabState) state = dg_tab_state_new_suite (before, paths[0]);
  dg_window_open_tab (DG_WINDOW (owner), state);
}

static void
on_before_folder_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  g_autofree char *folder = g_path_get_dirname (paths[0]);
  const DgChooser chooser = { .mode = DG_CHOOSE_FOLDER,
                              .title = _ ("Choose the After Folder"),
                              .folder = folder };
  dg_choose (owner, &chooser, on_after_folder_chosen, g_strdup (paths[0]), g_free);
}

void
dg_window_choose_suite (DgWindow *self)
{
  choose (self, DG_CHOOSE_FOLDER, _ ("Choose the Before Folder"), on_before_folder_chosen, NULL);
}

static void
on_project_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  dg_window_open_project (DG_WINDOW (owner), paths[0]);
}

void
dg_window_choose_project (DgWindow *self)
{
  choose (self, DG_CHOOSE_FOLDER, _ ("Open a Git Repository"), on_project_chosen, NULL);
}

static void
on_side_chosen (GtkWidget *owner, const char *const *paths, gpointer data)
{
  DgWindow *self = DG_WINDOW (owner);
  if (dg_window_get_document (self) == NULL)
    dg_window_new_tab (self);
  if (paths[1] != NULL)
    dg_comparison_tab_set_side (DG_COMPARISON_TAB (dg_window_get_tab (self)),
                                GPOINTER_TO_UINT (data), paths);
  else
    dg_window_take_drop (self, paths, GPOINTER_TO_UINT (data));
}

void
dg_window_choose_side (DgWindow *self, DgSide side)
{
  choose (self, DG_CHOOSE_FILES,
          side == DG_BEFORE ? _ ("Choose the Before Profile") : _ ("Choose the After Profile"),
          on_side_chosen, GUINT_TO_POINTER (side));
}
