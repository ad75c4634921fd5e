#include "app/shell/session.h"

#include "app/shell/tab-text.h"
#include "app/widgets/plain-labels.h"
#include "state/state-folder.h"
#include "state/workspace/recents.h"
#include "state/workspace/workspace-file.h"

#define RECENTS_FILE "recent" DG_WORKSPACE_SUFFIX
#define TABS_FILE "last-tabs" DG_WORKSPACE_SUFFIX
#define NOTE_DELAY_SECONDS 3

static struct
{
  DgWorkspace *recents;
  GMenu *recents_menu;
  DgWorkspace *last_tabs;
  DgCollectTabsFunc collect_tabs;
  gpointer collect_data;
  guint note_source;
  /* One thread, so that the newest state is written last. */
  GThreadPool *writer;
} session;

static DgWorkspace *
load (const char *name)
{
  g_autofree char *path = dg_state_folder_dup_path (name);
  DgWorkspace *workspace = dg_workspace_load (path, NULL);
  return workspace != NULL ? workspace : dg_workspace_new ();
}

/* It replaces the file with @tabs, or adds @recent to what other running programs have put there.
 */
typedef struct
{
  const char *name;
  DgWorkspace *tabs;
  DgTabState *recent;
} Write;

static void
write_in_worker (gpointer data, gpointer unused G_GNUC_UNUSED)
{
  g_autofree Write *write = data;
  g_auto (DgFileLock) lock = dg_state_folder_lock ();
  g_autoptr (DgTabState) recent = write->recent;
  g_autoptr (DgWorkspace) workspace = recent != NULL ? load (write->name) : write->tabs;
  if (recent != NULL)
    dg_recents_add (workspace, recent);
  if (workspace->path == NULL)
    workspace->path = dg_state_folder_dup_path (write->name);
  g_autoptr (GError) error = NULL;
  if (!dg_workspace_save (workspace, &error))
    g_message ("%s", error->message);
}

static void
store (Write write)
{
  g_thread_pool_push (session.writer, g_memdup2 (&write, sizeof write), NULL);
}

static void
list_recents (void)
{
  g_auto (GStrv) titles = dg_tabs_make_titles (session.recents->tabs);
  g_menu_remove_all (session.recents_menu);
  for (guint i = 0; titles[i] != NULL; i++)
    dg_menu_append_indexed (session.recents_menu, titles[i], "win.open-recent", i);
}

GMenuModel *
dg_session_get_recents_menu (void)
{
  return G_MENU_MODEL (session.recents_menu);
}

const DgWorkspace *
dg_session_get_recents (void)
{
  return session.recents;
}

void
dg_session_add_recent (const DgTabState *tab)
{
  if (!dg_recents_add (session.recents, tab))
    return;
  store ((Write){ RECENTS_FILE, .recent = dg_tab_state_copy (tab) });
  list_recents ();
}

void
dg_session_clear_recents (void)
{
  g_ptr_array_set_size (session.recents->tabs, 0);
  store ((Write){ RECENTS_FILE, .tabs = dg_workspace_new () });
  list_recents ();
}

const DgWorkspace *
dg_session_get_last_tabs (void)
{
  return session.last_tabs;
}

void
dg_session_note_tabs (void)
{
  g_clear_handle_id (&session.note_source, g_source_remove);
  g_autoptr (DgWorkspace) open = session.collect_tabs (session.collect_data);
  if (open->tabs->len > 0)
    store ((Write){ TABS_FILE, .tabs = g_steal_pointer (&open) });
}

static gboolean
on_note_due (gpointer data G_GNUC_UNUSED)
{
  session.note_source = 0;
  dg_session_note_tabs ();
  return G_SOURCE_REMOVE;
}

void
dg_session_note_tabs_soon (void)
{
  if (session.note_source == 0)
    session.note_source = g_timeout_add_seconds (NOTE_DELAY_SECONDS, on_note_due, NULL);
}

void
dg_session_begin (DgCollectTabsFunc collect_tabs, gpointer data)
{
  session.recents = load (RECENTS_FILE);
  session.recents_menu = g_menu_new ();
  session.last_tabs = load (TABS_FILE);
  session.collect_tabs = collect_tabs;
  session.collect_data = data;
  session.writer = g_thread_pool_new (write_in_worker, NULL, 1, FALSE, NULL);
  list_recents ();
}

void
dg_session_end (void)
{
  g_clear_handle_id (&session.note_source, g_source_remove);
  g_thread_pool_free (g_steal_pointer (&session.writer), FALSE, TRUE);
  g_clear_pointer (&session.recents, dg_workspace_free);
  g_clear_object (&session.recents_menu);
  g_clear_pointer (&session.last_tabs, dg_workspace_free);
}
