#include "app/tab/tab.h"

G_DEFINE_ABSTRACT_TYPE (DgTab, dg_tab, ADW_TYPE_BIN)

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
dg_tab_loaded (DgTab *self)
{
  g_signal_emit_by_name (self, "loaded");
}

void
dg_tab_changed (DgTab *self)
{
  g_signal_emit_by_name (self, "changed");
}

void
dg_tab_say (DgTab *self, const char *message)
{
  g_signal_emit_by_name (self, "message", message);
}

void
dg_tab_open_other (DgTab *self, const DgTabState *state)
{
  g_signal_emit_by_name (self, "open-tab", state);
}

static void
dg_tab_class_init (DgTabClass *klass G_GNUC_UNUSED)
{
  g_signal_new ("loaded", DG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("changed", DG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("message", DG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  g_signal_new ("open-tab", DG_TYPE_TAB, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
dg_tab_init (DgTab *self G_GNUC_UNUSED)
{
}
