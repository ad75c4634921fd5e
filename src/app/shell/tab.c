#include "app/shell/tab.h"

#include "app/shell/session.h"

G_DEFINE_ABSTRACT_TYPE (DgTab, dg_tab, ADW_TYPE_BIN)

enum
{
  CHANGED,
  MESSAGE,
  OPEN_TAB,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

DgTabStatus
dg_tab_get_status (DgTab *self)
{
  return DG_TAB_GET_CLASS (self)->get_status (self);
}

DgTabState *
dg_tab_dup_state (DgTab *self)
{
  return DG_TAB_GET_CLASS (self)->dup_state (self);
}

void
dg_tab_remember (DgTab *self)
{
  if (!dg_tab_get_status (self).ready)
    return;
  g_autoptr (DgTabState) state = dg_tab_dup_state (self);
  dg_session_add_recent (dg_session_get (), state);
}

void
dg_tab_changed (DgTab *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

void
dg_tab_say (DgTab *self, const char *message)
{
  g_signal_emit (self, signals[MESSAGE], 0, message);
}

void
dg_tab_open_other (DgTab *self, const DgTabState *state)
{
  g_signal_emit (self, signals[OPEN_TAB], 0, state);
}

static void
dg_tab_class_init (DgTabClass *klass G_GNUC_UNUSED)
{
  signals[CHANGED] =
      g_signal_new ("changed", DG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[MESSAGE] = g_signal_new ("message", DG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[OPEN_TAB] = g_signal_new ("open-tab", DG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
dg_tab_init (DgTab *self G_GNUC_UNUSED)
{
}
