#include <glib/gi18n.h>

#include "app/compat/moved-actions.h"
#include "app/history/history-page.h"
#include "app/project/project-page.h"
#include "app/shell/comparison-tab.h"
#include "app/shell/session.h"
#include "app/shell/tab-text.h"
#include "app/shell/window-private.h"
#include "app/suite/suite-page.h"
#include "state/output-file.h"

#define MAX_CLOSED_TABS 30
/* The child of each page is an AdwBin, which gets its tab when that first comes to the front. This
 * key on it holds the tab's DgTabState: as it was opened, or when it last changed. */
#define STATE_KEY "dg-state"

/* NULL until it is built. */
static DgTab *
peek_tab (AdwTabPage *page)
{
  return DG_TAB (adw_bin_get_child (ADW_BIN (adw_tab_page_get_child (page))));
}

static const DgTabState *
peek_state (AdwTabPage *page)
{
  return g_object_get_data (G_OBJECT (adw_tab_page_get_child (page)), STATE_KEY);
}

static DgTabState *
dup_state (AdwTabPage *page)
{
  return peek_tab (page) != NULL ? dg_tab_dup_state (peek_tab (page))
                                 : dg_tab_state_copy (peek_state (page));
}

static void
forget_state (gpointer state)
{
  dg_output_protect (state, NULL);
  dg_tab_state_free (state);
}

/* Takes @state. No export may replace its files, even if nothing has read them yet. */
static void
keep_state (GtkWidget *holder, DgTabState *state)
{
  g_autoptr (GPtrArray) paths = dg_tab_state_list_paths (state);
  dg_output_protect (state, (char **) paths->pdata);
  g_object_set_data_full (G_OBJECT (holder), STATE_KEY, state, forget_state);
}

static void
update_titles (gpointer data)
{
  DgWindow *self = data;
  self->titles_source = 0;
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    g_ptr_array_add (states, (gpointer) peek_state (adw_tab_view_get_nth_page (self->tabs, i)));
  g_auto (GStrv) titles = dg_tabs_make_titles (states);
  for (int i = 0; titles[i] != NULL; i++)
    adw_tab_page_set_title (adw_tab_view_get_nth_page (self->tabs, i), titles[i]);
}

static void
on_tabs_changed (DgWindow *self)
{
  if (self->titles_source == 0)
    self->titles_source = g_idle_add_once (update_titles, self);
  dg_window_update (self);
  dg_session_note_tabs_soon ();
}

static void
remember (DgWindow *self G_GNUC_UNUSED, DgTab *tab)
{
  g_autoptr (DgTabState) state = dg_tab_dup_state (tab);
  if (dg_tab_get_status (tab).ready)
    dg_session_add_recent (state);
}

static void
on_tab_changed (DgWindow *self, DgTab *tab)
{
  AdwTabPage *page = adw_tab_view_get_page (self->tabs, gtk_widget_get_parent (GTK_WIDGET (tab)));
  const DgTabStatus status = dg_tab_get_status (tab);
  const char *icon_name = status.failed     ? "dialog-warning-symbolic"
                          : status.outdated ? "view-refresh-symbolic"
                                            : NULL;
  const char *remark = status.failed     ? _ ("Could not be opened")
                       : status.outdated ? _ ("Changed on disk")
                                         : NULL;
  g_autoptr (GIcon) icon = icon_name != NULL ? g_themed_icon_new (icon_name) : NULL;
  DgTabState *state = dg_tab_dup_state (tab);
  g_autofree char *folder = dg_tab_find_folder (state);
  g_autofree char *place = folder != NULL ? dg_path_text (folder) : NULL;
  g_autofree char *heading = g_strjoin ("\n", status.title, place, NULL);
  g_autofree char *text = g_strjoin ("\n", heading, remark, NULL);
  g_autofree char *tooltip = g_markup_escape_text (text, -1);

  keep_state (adw_tab_page_get_child (page), state);
  adw_tab_page_set_tooltip (page, tooltip);
  adw_tab_page_set_icon (page, icon);
  adw_tab_page_set_loading (page, status.loading);
  on_tabs_changed (self);
}

static void
follow_tab (DgWindow *self, DgTab *tab)
{
  g_signal_connect_swapped (tab, "changed", G_CALLBACK (on_tab_changed), self);
  g_signal_connect_swapped (tab, "loaded", G_CALLBACK (remember), self);
  g_signal_connect_swapped (tab, "message", G_CALLBACK (dg_window_say), self);
  g_signal_connect_swapped (tab, "open-tab", G_CALLBACK (dg_window_open_tab), self);
  on_tab_changed (self, tab);
}

static DgTab *
build_tab (DgWindow *self, AdwTabPage *page)
{
  if (peek_tab (page) != NULL)
    return peek_tab (page);
  const DgTabState *state = peek_state (page);
  DgTab *tab = state->project != NULL   ? dg_project_page_new (state->project)
               : state->history != NULL ? dg_history_page_new (state->history)
               : state->is_suite        ? dg_suite_page_new (state)
                                        : dg_comparison_tab_new (state);
  adw_bin_set_child (ADW_BIN (adw_tab_page_get_child (page)), GTK_WIDGET (tab));
  follow_tab (self, tab);
  return tab;
}

DgTab *
dg_window_get_tab (DgWindow *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);
  return page != NULL ? build_tab (self, page) : NULL;
}

/* An empty page cannot take the focus, and GTK 4.8 leaks a page that is closed while it has it. */
static void
bring_to_front (DgWindow *self, AdwTabPage *page)
{
  build_tab (self, page);
  adw_tab_view_set_selected_page (self->tabs, page);
}

/* Takes either a tab, or the state of one that is yet to be built. */
static GtkWidget *
create_holder (DgTab *tab, DgTabState *state)
{
  GtkWidget *holder = g_object_new (ADW_TYPE_BIN, "child", tab, NULL);
  keep_state (holder, tab != NULL ? dg_tab_dup_state (tab) : state);
  return holder;
}

static void
on_page_attached (DgWindow *self, AdwTabPage *page)
{
  self->had_tab = TRUE;
  dg_widget_reconnect_actions (adw_tab_page_get_child (page));
  if (peek_tab (page) != NULL)
    follow_tab (self, peek_tab (page));
  else
    on_tabs_changed (self);
}

static void
on_page_detached (DgWindow *self, AdwTabPage *page)
{
  if (peek_tab (page) != NULL)
    g_signal_handlers_disconnect_by_data (peek_tab (page), self);
  on_tabs_changed (self);
}

void
dg_window_release_tabs (DgWindow *self)
{
  g_signal_handlers_disconnect_by_data (self->tabs, self);
  g_clear_handle_id (&self->titles_source, g_source_remove);
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    if (peek_tab (adw_tab_view_get_nth_page (self->tabs, i)) != NULL)
      g_signal_handlers_disconnect_by_data (peek_tab (adw_tab_view_get_nth_page (self->tabs, i)),
                                            self);
  self->tabs = NULL;
}

/* Its last tab may have been dragged into another window. */
static void
close_if_emptied (DgWindow *self)
{
  if (self->had_tab && adw_tab_view_get_n_pages (self->tabs) == 0 &&
      !adw_tab_view_get_is_transferring_page (self->tabs))
    gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
on_close_page (DgWindow *self, AdwTabPage *page)
{
  g_autoptr (DgTabState) state = dup_state (page);
  if (peek_tab (page) != NULL)
    remember (self, peek_tab (page));
  if (dg_tab_state_can_reopen (state))
    g_ptr_array_add (self->closed_tabs, g_steal_pointer (&state));
  if (self->closed_tabs->len > MAX_CLOSED_TABS)
    g_ptr_array_remove_index (self->closed_tabs, 0);
  if (adw_tab_view_get_n_pages (self->tabs) == 1)
    {
      dg_window_set_workspace (self, &(DgWorkspace){ 0 });
      dg_window_new_tab (self);
    }
  return GDK_EVENT_PROPAGATE;
}

static AdwTabView *
create_window (DgWindow *self)
{
  GtkApplication *app = gtk_window_get_application (GTK_WINDOW (self));
  DgWindow *other = g_object_new (DG_TYPE_WINDOW, "application", app, NULL);
  gtk_window_present (GTK_WINDOW (other));
  return other->tabs;
}

/* The menu's actions work on the tab in front. */
static void
on_setup_menu (DgWindow *self, AdwTabPage *page)
{
  if (page != NULL)
    adw_tab_view_set_selected_page (self->tabs, page);
}

void
dg_window_init_tabs (DgWindow *self)
{
  self->tabs = adw_tab_view_new ();
  dg_drop_area_set_content (self->drop_area, GTK_WIDGET (self->tabs));
  adw_tab_bar_set_view (self->tab_bar, self->tabs);
  adw_tab_view_set_menu_model (self->tabs, self->tab_menu);
  /* Tables and entries need these keys. */
  adw_tab_view_remove_shortcuts (self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME |
                                                 ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                                                 ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME |
                                                 ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
  g_signal_connect_swapped (self->tabs, "page-attached", G_CALLBACK (on_page_attached), self);
  g_signal_connect_swapped (self->tabs, "page-detached", G_CALLBACK (on_page_detached), self);
  g_signal_connect_swapped (self->tabs, "close-page", G_CALLBACK (on_close_page), self);
  g_signal_connect_swapped (self->tabs, "create-window", G_CALLBACK (create_window), self);
  g_signal_connect_swapped (self->tabs, "setup-menu", G_CALLBACK (on_setup_menu), self);
  g_signal_connect_swapped (self->tabs, "notify::selected-page", G_CALLBACK (dg_window_update),
                            self);
  g_signal_connect_swapped (self->tabs, "notify::is-transferring-page",
                            G_CALLBACK (close_if_emptied), self);
}

void
dg_window_new_tab (DgWindow *self)
{
  GtkWidget *tab = create_holder (dg_comparison_tab_new (NULL), NULL);
  adw_tab_view_set_selected_page (self->tabs, adw_tab_view_append (self->tabs, tab));
}

void
dg_window_open_tabs (DgWindow *self, const DgWorkspace *tabs)
{
  AdwTabPage *front = adw_tab_view_get_selected_page (self->tabs);
  if (tabs->tabs->len == 0 || front == NULL)
    return;
  const gboolean replaces = dg_tab_get_status (dg_window_get_tab (self)).blank;
  const int first = replaces ? adw_tab_view_get_page_position (self->tabs, front) + 1
                             : adw_tab_view_get_n_pages (self->tabs);
  for (guint i = 0; i < tabs->tabs->len; i++)
    {
      GtkWidget *holder = create_holder (NULL, dg_tab_state_copy (dg_workspace_get_tab (tabs, i)));
      AdwTabPage *page = adw_tab_view_insert (self->tabs, holder, first + (int) i);
      if (i == tabs->selected)
        bring_to_front (self, page);
    }
  if (replaces)
    adw_tab_view_close_page (self->tabs, front);
}

void
dg_window_open_tab (DgWindow *self, const DgTabState *state)
{
  g_autoptr (DgWorkspace) tabs = dg_workspace_new ();
  g_ptr_array_add (tabs->tabs, dg_tab_state_copy (state));
  dg_window_open_tabs (self, tabs);
}

void
dg_window_close_tab (DgWindow *self)
{
  if (adw_tab_view_get_n_pages (self->tabs) == 1 &&
      dg_tab_get_status (dg_window_get_tab (self)).blank)
    gtk_window_close (GTK_WINDOW (self));
  else
    adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

void
dg_window_close_other_tabs (DgWindow *self)
{
  adw_tab_view_close_other_pages (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

void
dg_window_reopen_tab (DgWindow *self)
{
  g_autoptr (DgTabState) state =
      g_ptr_array_steal_index (self->closed_tabs, self->closed_tabs->len - 1);
  dg_window_open_tab (self, state);
}

void
dg_window_duplicate_tab (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  const DgTabClass *kind = DG_TAB_GET_CLASS (tab);
  GtkWidget *copy = kind->duplicate != NULL ? create_holder (kind->duplicate (tab), NULL)
                                            : create_holder (NULL, dg_tab_dup_state (tab));
  AdwTabPage *front = adw_tab_view_get_selected_page (self->tabs);
  bring_to_front (self, adw_tab_view_add_page (self->tabs, copy, front));
}

void
dg_window_detach_tab (DgWindow *self)
{
  adw_tab_view_transfer_page (self->tabs, adw_tab_view_get_selected_page (self->tabs),
                              create_window (self), 0);
}

guint
dg_window_collect_tabs (DgWindow *self, DgWorkspace *workspace)
{
  guint n_left_out = 0;
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      AdwTabPage *page = adw_tab_view_get_nth_page (self->tabs, i);
      g_autoptr (DgTabState) state = dup_state (page);
      if (!dg_tab_state_can_reopen (state))
        {
          n_left_out += peek_tab (page) != NULL && dg_tab_get_status (peek_tab (page)).ready;
          continue;
        }
      if (adw_tab_page_get_selected (page))
        workspace->selected = workspace->tabs->len;
      g_ptr_array_add (workspace->tabs, g_steal_pointer (&state));
    }
  return n_left_out;
}
