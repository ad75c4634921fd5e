#include "app/shell/session.h"

#include "state/workspace/recents.h"
#include "state/workspace/workspace-file.h"

#define RECENTS_FILE "recent" DG_WORKSPACE_SUFFIX
#define TABS_FILE "last-tabs" DG_WORKSPACE_SUFFIX
#define NOTE_DELAY_SECONDS 3

struct _DgSession
{
  GObject parent_instance;
  DgWorkspace *recents;
  DgWorkspace *last_tabs;
  DgCollectTabsFunc collect_tabs;
  gpointer collect_data;
  guint note_source;
  /* One thread, so that the newest state is written last. */
  GThreadPool *writer;
};

G_DEFINE_FINAL_TYPE (DgSession, dg_session, G_TYPE_OBJECT)

typedef struct
{
  DgWorkspace *workspace;
  const char *name;
} Write;

static DgSession *session;
static guint changed_signal;

static char *
state_path (const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "deltagrind", name, NULL);
}

static DgWorkspace *
load (const char *name)
{
  g_autofree char *path = state_path (name);
  DgWorkspace *workspace = dg_workspace_load (path, NULL);
  return workspace != NULL ? workspace : dg_workspace_new ();
}

static void
write_in_worker (gpointer data, gpointer unused G_GNUC_UNUSED)
{
  g_autofree Write *write = data;
  g_autoptr (DgWorkspace) workspace = write->workspace;
  g_autofree char *folder = state_path (NULL);
  g_autofree char *path = state_path (write->name);
  g_autoptr (GError) error = NULL;
  g_mkdir_with_parents (folder, 0700);
  if (!dg_workspace_save (workspace, path, &error))
    g_message ("%s", error->message);
}

/* Takes @workspace. */
static void
store (DgSession *self, DgWorkspace *workspace, const char *name)
{
  Write *write = g_new (Write, 1);
  *write = (Write){ workspace, name };
  g_thread_pool_push (self->writer, write, NULL);
}

static void
publish_recents (DgSession *self)
{
  store (self, dg_workspace_copy (self->recents), RECENTS_FILE);
  g_signal_emit (self, changed_signal, 0);
}

const DgWorkspace *
dg_session_get_recents (DgSession *self)
{
  return self->recents;
}

void
dg_session_add_recent (DgSession *self, const DgTabState *tab)
{
  if (dg_recents_add (self->recents, tab))
    publish_recents (self);
}

void
dg_session_clear_recents (DgSession *self)
{
  g_ptr_array_set_size (self->recents->tabs, 0);
  publish_recents (self);
}

const DgWorkspace *
dg_session_get_last_tabs (DgSession *self)
{
  return self->last_tabs;
}

void
dg_session_note_tabs (DgSession *self)
{
  g_clear_handle_id (&self->note_source, g_source_remove);
  g_autoptr (DgWorkspace) open = self->collect_tabs (self->collect_data);
  if (open->tabs->len > 0)
    store (self, g_steal_pointer (&open), TABS_FILE);
}

static gboolean
on_note_due (gpointer data)
{
  DgSession *self = data;
  self->note_source = 0;
  dg_session_note_tabs (self);
  return G_SOURCE_REMOVE;
}

void
dg_session_note_tabs_soon (DgSession *self)
{
  if (self->note_source == 0)
    self->note_source = g_timeout_add_seconds (NOTE_DELAY_SECONDS, on_note_due, self);
}

static void
dg_session_finalize (GObject *object)
{
  DgSession *self = DG_SESSION (object);
  g_clear_handle_id (&self->note_source, g_source_remove);
  g_thread_pool_free (self->writer, FALSE, TRUE);
  dg_workspace_free (self->recents);
  dg_workspace_free (self->last_tabs);
  G_OBJECT_CLASS (dg_session_parent_class)->finalize (object);
}

static void
dg_session_class_init (DgSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = dg_session_finalize;
  changed_signal = g_signal_new ("changed", DG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
dg_session_init (DgSession *self)
{
  self->recents = load (RECENTS_FILE);
  self->last_tabs = load (TABS_FILE);
  self->writer = g_thread_pool_new (write_in_worker, NULL, 1, FALSE, NULL);
}

void
dg_session_begin (DgCollectTabsFunc collect_tabs, gpointer data)
{
  session = g_object_new (DG_TYPE_SESSION, NULL);
  session->collect_tabs = collect_tabs;
  session->collect_data = data;
}

void
dg_session_end (void)
{
  g_clear_object (&session);
}

DgSession *
dg_session_get (void)
{
  return session;
}
