#include "app/export/export.h"
#include "app/record/record-dialog.h"
#include "app/shell/comparison-tab.h"
#include "app/shell/session.h"
#include "app/shell/window-private.h"
#include "app/widgets/wiring.h"

/* What must hold for an action to be enabled. */
typedef enum
{
  NEEDS_NOTHING = 0,
  NEEDS_TAB = 1 << 0,
  NEEDS_FILES = 1 << 1,
  NEEDS_RESULT = 1 << 2,
  NEEDS_COMPARISON = 1 << 3,
  NEEDS_PICTURE = 1 << 4,
  NEEDS_BACK = 1 << 5,
  NEEDS_FORWARD = 1 << 6,
  NEEDS_OTHER_TABS = 1 << 7,
  NEEDS_CLOSED_TAB = 1 << 8,
  NEEDS_RECENTS = 1 << 9,
  NEEDS_LAST_TABS = 1 << 10,
  NEEDS_WORK = 1 << 11,
  NEEDS_DIFF = NEEDS_COMPARISON | NEEDS_RESULT,
} Needs;

typedef struct
{
  const char *name;
  Needs needs;
  /* One of these two is set; the second goes with @target_type. */
  void (*run) (DgWindow *self);
  void (*run_with) (DgWindow *self, GVariant *target);
  const char *target_type;
} Action;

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
clear_recents (DgWindow *self G_GNUC_UNUSED)
{
  dg_session_clear_recents ();
}

static void
restore_tabs (DgWindow *self)
{
  dg_window_open_tabs (self, dg_session_get_last_tabs ());
}

static void
reload (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  DG_TAB_GET_CLASS (tab)->reload (tab);
}

static void
search (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  DG_TAB_GET_CLASS (tab)->start_search (tab);
}

static void
export_picture (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  DG_TAB_GET_CLASS (tab)->export_picture (tab);
}

static void
copy_picture (DgWindow *self)
{
  dg_comparison_tab_copy_picture (DG_COMPARISON_TAB (dg_window_get_tab (self)));
}

static void
show_view (DgWindow *self, GVariant *target)
{
  dg_comparison_tab_set_view (DG_COMPARISON_TAB (dg_window_get_tab (self)),
                              g_variant_get_string (target, NULL));
}

static void
swap (DgWindow *self)
{
  dg_document_swap (dg_window_get_document (self));
}

static void
go_back (DgWindow *self)
{
  dg_document_go_back (dg_window_get_document (self));
}

static void
go_forward (DgWindow *self)
{
  dg_document_go_forward (dg_window_get_document (self));
}

static void
choose_parts (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  DG_TAB_GET_CLASS (tab)->choose_parts (tab);
}

static const Action actions[] = {
  { "open", NEEDS_NOTHING, .run = dg_window_choose_files },
  { "open-folder", NEEDS_NOTHING, .run = dg_window_choose_folder },
  { "record", NEEDS_NOTHING, .run = record },
  { "open-side", NEEDS_NOTHING, .run_with = open_side, .target_type = "s" },
  { "open-example", NEEDS_NOTHING, .run = dg_window_open_example },
  { "open-recent", NEEDS_NOTHING, .run_with = open_recent, .target_type = "u" },
  { "clear-recents", NEEDS_RECENTS, .run = clear_recents },
  { "restore-tabs", NEEDS_LAST_TABS, .run = restore_tabs },
  { "save-workspace", NEEDS_WORK, .run = dg_window_save_workspace },
  { "save-workspace-as", NEEDS_WORK, .run = dg_window_save_workspace_as },
  { "new-tab", NEEDS_NOTHING, .run = dg_window_new_tab },
  { "close-tab", NEEDS_TAB, .run = dg_window_close_tab },
  { "close-other-tabs", NEEDS_OTHER_TABS, .run = dg_window_close_other_tabs },
  { "detach-tab", NEEDS_OTHER_TABS, .run = dg_window_detach_tab },
  { "reopen-tab", NEEDS_CLOSED_TAB, .run = dg_window_reopen_tab },
  { "duplicate-tab", NEEDS_FILES, .run = dg_window_duplicate_tab },
  { "reload", NEEDS_FILES, .run = reload },
  { "search", NEEDS_RESULT, .run = search },
  { "swap", NEEDS_COMPARISON | NEEDS_FILES, .run = swap },
  { "parts", NEEDS_RESULT, .run = choose_parts },
  { "view", NEEDS_DIFF, .run_with = show_view, .target_type = "s" },
  { "back", NEEDS_BACK, .run = go_back },
  { "forward", NEEDS_FORWARD, .run = go_forward },
  { "export-picture", NEEDS_PICTURE, .run = export_picture },
  { "copy-picture", NEEDS_COMPARISON | NEEDS_PICTURE, .run = copy_picture },
};

static void
on_action (GAction *action, GVariant *target, DgWindow *self)
{
  const char *name = g_action_get_name (action);
  for (gsize i = 0; i < G_N_ELEMENTS (exports); i++)
    if (g_str_equal (name, exports[i].name))
      dg_export_diff (GTK_WIDGET (self->toasts),
                      dg_document_get_diff (dg_window_get_document (self)), exports[i].format);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (name, actions[i].name))
      {
        if (actions[i].run != NULL)
          actions[i].run (self);
        else
          actions[i].run_with (self, target);
      }
}

static void
add_action (DgWindow *self, const char *name, const char *target_type)
{
  g_autoptr (GSimpleAction) action =
      g_simple_action_new (name, target_type != NULL ? G_VARIANT_TYPE (target_type) : NULL);
  g_signal_connect (action, "activate", G_CALLBACK (on_action), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
dg_window_add_actions (DgWindow *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    add_action (self, actions[i].name, actions[i].target_type);
  for (gsize i = 0; i < G_N_ELEMENTS (exports); i++)
    add_action (self, exports[i].name, NULL);
}

static guint
find_met_needs (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  DgDocument *document = dg_window_get_document (self);
  const DgTabStatus status = tab != NULL ? dg_tab_get_status (tab) : (DgTabStatus){ .blank = TRUE };
  guint met = tab != NULL ? NEEDS_TAB : 0;
  met |= !status.blank ? NEEDS_FILES | NEEDS_WORK : 0;
  met |= status.ready ? NEEDS_RESULT : 0;
  met |= status.has_picture ? NEEDS_PICTURE : 0;
  met |= document != NULL ? NEEDS_COMPARISON : 0;
  met |= document != NULL && dg_document_get_can_go_back (document) ? NEEDS_BACK : 0;
  met |= document != NULL && dg_document_get_can_go_forward (document) ? NEEDS_FORWARD : 0;
  met |= adw_tab_view_get_n_pages (self->tabs) > 1 ? NEEDS_OTHER_TABS | NEEDS_WORK : 0;
  met |= self->closed_tabs->len > 0 ? NEEDS_CLOSED_TAB : 0;
  met |= dg_session_get_recents ()->tabs->len > 0 ? NEEDS_RECENTS : 0;
  met |= dg_session_get_last_tabs ()->tabs->len > 0 ? NEEDS_LAST_TABS : 0;
  return met;
}

void
dg_window_update_actions (DgWindow *self)
{
  const guint met = find_met_needs (self);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    dg_enable_action (self, actions[i].name, (actions[i].needs & ~met) == 0);

  DgDocument *document = dg_window_get_document (self);
  const DgDiff *diff = document != NULL ? dg_document_get_diff (document) : NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (exports); i++)
    dg_enable_action (self, exports[i].name, dg_export_is_possible (diff, exports[i].format));
}
