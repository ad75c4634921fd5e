#include "app/export/export.h"
#include "app/record/record-dialog.h"
#include "app/shell/session.h"
#include "app/shell/window-private.h"
#include "app/suite/suite-page.h"
#include "app/widgets/wiring.h"

/* What must hold for an action to be enabled. */
typedef enum
{
  NEEDS_NOTHING = 0,
  NEEDS_TAB = 1 << 0,
  NEEDS_FILES = 1 << 1,
  NEEDS_OTHER_TABS = 1 << 2,
  NEEDS_CLOSED_TAB = 1 << 3,
  NEEDS_RECENTS = 1 << 4,
  NEEDS_LAST_TABS = 1 << 5,
  NEEDS_WORK = 1 << 6,
} Needs;

static const struct
{
  const char *name;
  DgFormat format;
} exports[] = {
  { "export-markdown", DG_FORMAT_MARKDOWN },
  { "export-csv", DG_FORMAT_CSV },
  { "export-json", DG_FORMAT_JSON },
  { "export-callgrind", DG_FORMAT_CALLGRIND },
  { "export-cachegrind", DG_FORMAT_CACHEGRIND },
  { "export-folded", DG_FORMAT_FOLDED },
  { "export-pprof", DG_FORMAT_PPROF },
};

static const struct
{
  const char *name;
  DgTabAction action;
} tab_actions[] = {
  { "reload", DG_TAB_RELOAD },
  { "search", DG_TAB_SEARCH },
  { "parts", DG_TAB_PARTS },
  { "swap", DG_TAB_SWAP },
  { "view", DG_TAB_VIEW },
  { "back", DG_TAB_BACK },
  { "forward", DG_TAB_FORWARD },
  { "export-picture", DG_TAB_EXPORT_PICTURE },
  { "copy-picture", DG_TAB_COPY_PICTURE },
  { "record-attempt", DG_TAB_RECORD_ATTEMPT },
};

static void
on_recorded (GtkWindow *window, const DgRequest *request)
{
  g_autoptr (DgTabState) state = dg_tab_state_new_comparison (dg_request_copy (request));
  dg_window_open_tab (DG_WINDOW (window), state);
}

static void
record (DgWindow *self)
{
  dg_record_dialog_present (GTK_WINDOW (self), on_recorded);
}

static void
open_side (DgWindow *self, GVariant *target)
{
  dg_window_choose_side (
      self, g_str_equal (g_variant_get_string (target, NULL), "after") ? DG_AFTER : DG_BEFORE);
}

static void
open_recent (DgWindow *self, GVariant *target)
{
  const DgWorkspace *recents = dg_session_get_recents ();
  if (g_variant_get_uint32 (target) < recents->tabs->len)
    dg_window_open_tab (self, dg_workspace_get_tab (recents, g_variant_get_uint32 (target)));
}

static void
restore_tabs (DgWindow *self)
{
  dg_window_open_tabs (self, dg_session_get_last_tabs ());
}

static const struct
{
  const char *name;
  Needs needs;
  /* It gets the window, and then the target. */
  GCallback run;
  const char *target_type;
} actions[] = {
  { "open", NEEDS_NOTHING, G_CALLBACK (dg_window_choose_files), NULL },
  { "open-folder", NEEDS_NOTHING, G_CALLBACK (dg_window_choose_folder), NULL },
  { "open-suite", NEEDS_NOTHING, G_CALLBACK (dg_window_choose_suite), NULL },
  { "open-project", NEEDS_NOTHING, G_CALLBACK (dg_window_choose_project), NULL },
  { "record", NEEDS_NOTHING, G_CALLBACK (record), NULL },
  { "open-side", NEEDS_NOTHING, G_CALLBACK (open_side), "s" },
  { "open-example", NEEDS_NOTHING, G_CALLBACK (dg_window_open_example), NULL },
  { "open-recent", NEEDS_NOTHING, G_CALLBACK (open_recent), "u" },
  { "clear-recents", NEEDS_RECENTS, G_CALLBACK (dg_session_clear_recents), NULL },
  { "restore-tabs", NEEDS_LAST_TABS, G_CALLBACK (restore_tabs), NULL },
  { "save-workspace", NEEDS_WORK, G_CALLBACK (dg_window_save_workspace), NULL },
  { "save-workspace-as", NEEDS_WORK, G_CALLBACK (dg_window_save_workspace_as), NULL },
  { "new-tab", NEEDS_NOTHING, G_CALLBACK (dg_window_new_tab), NULL },
  { "close-tab", NEEDS_TAB, G_CALLBACK (dg_window_close_tab), NULL },
  { "close-other-tabs", NEEDS_OTHER_TABS, G_CALLBACK (dg_window_close_other_tabs), NULL },
  { "detach-tab", NEEDS_OTHER_TABS, G_CALLBACK (dg_window_detach_tab), NULL },
  { "reopen-tab", NEEDS_CLOSED_TAB, G_CALLBACK (dg_window_reopen_tab), NULL },
  { "duplicate-tab", NEEDS_FILES, G_CALLBACK (dg_window_duplicate_tab), NULL },
};

static void
run_export (DgWindow *self, GVariant *target G_GNUC_UNUSED, GAction *action)
{
  DgTab *tab = dg_window_get_tab (self);
  gsize i = 0;
  while (!g_str_equal (g_action_get_name (action), exports[i].name))
    i++;
  if (DG_IS_SUITE_PAGE (tab))
    dg_suite_page_export (DG_SUITE_PAGE (tab), exports[i].format);
  else
    dg_export_diff (GTK_WIDGET (self->toasts), dg_document_get_diff (dg_window_get_document (self)),
                    exports[i].format);
}

static void
run_in_tab (DgWindow *self, GVariant *target, GAction *action)
{
  DgTab *tab = dg_window_get_tab (self);
  for (gsize i = 0; i < G_N_ELEMENTS (tab_actions); i++)
    if (g_str_equal (g_action_get_name (action), tab_actions[i].name))
      DG_TAB_GET_CLASS (tab)->activate (tab, tab_actions[i].action, target);
}

static void
add_action (DgWindow *self, const char *name, const char *target_type, GCallback run)
{
  g_autoptr (GSimpleAction) action =
      g_simple_action_new (name, target_type != NULL ? G_VARIANT_TYPE (target_type) : NULL);
  g_signal_connect_swapped (action, "activate", run, self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
dg_window_add_actions (DgWindow *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    add_action (self, actions[i].name, actions[i].target_type, actions[i].run);
  for (gsize i = 0; i < G_N_ELEMENTS (tab_actions); i++)
    add_action (self, tab_actions[i].name, tab_actions[i].action == DG_TAB_VIEW ? "s" : NULL,
                G_CALLBACK (run_in_tab));
  for (gsize i = 0; i < G_N_ELEMENTS (exports); i++)
    add_action (self, exports[i].name, NULL, G_CALLBACK (run_export));
}

void
dg_window_update_actions (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  const DgTabStatus status = tab != NULL ? dg_tab_get_status (tab) : (DgTabStatus){ .blank = TRUE };
  guint met = tab != NULL ? NEEDS_TAB : 0;
  met |= !status.blank ? NEEDS_FILES | NEEDS_WORK : 0;
  met |= adw_tab_view_get_n_pages (self->tabs) > 1 ? NEEDS_OTHER_TABS | NEEDS_WORK : 0;
  met |= self->closed_tabs->len > 0 ? NEEDS_CLOSED_TAB : 0;
  met |= dg_session_get_recents ()->tabs->len > 0 ? NEEDS_RECENTS : 0;
  met |= dg_session_get_last_tabs ()->tabs->len > 0 ? NEEDS_LAST_TABS : 0;
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    dg_enable_action (self, actions[i].name, (actions[i].needs & ~met) == 0);
  for (gsize i = 0; i < G_N_ELEMENTS (tab_actions); i++)
    dg_enable_action (self, tab_actions[i].name, (status.actions & tab_actions[i].action) != 0);

  DgDocument *document = dg_window_get_document (self);
  const DgDiff *diff = document != NULL ? dg_document_get_diff (document) : NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (exports); i++)
    dg_enable_action (self, exports[i].name,
                      DG_IS_SUITE_PAGE (tab)
                          ? dg_suite_page_can_export (DG_SUITE_PAGE (tab), exports[i].format)
                          : dg_export_is_possible (diff, exports[i].format));
}
