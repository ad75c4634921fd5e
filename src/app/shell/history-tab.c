#include "app/shell/history-tab.h"

#include "app/history/history-page.h"
#include "app/settings/settings.h"

struct _DgHistoryTab
{
  DgTab parent_instance;
};

G_DEFINE_FINAL_TYPE (DgHistoryTab, dg_history_tab, DG_TYPE_TAB)

static DgHistoryPage *
get_page (DgTab *tab)
{
  return DG_HISTORY_PAGE (adw_bin_get_child (ADW_BIN (tab)));
}

static DgTabStatus
get_status (DgTab *tab)
{
  DgHistoryPage *page = get_page (tab);
  const gboolean has_profiles = dg_history_page_get_state (page)->entries->len > 0;
  return (DgTabStatus){
    .title = dg_history_page_get_title (page),
    .loading = dg_history_page_get_loading (page),
    .ready = has_profiles,
    .has_picture = has_profiles,
  };
}

static DgTabState *
dup_state (DgTab *tab)
{
  return dg_tab_state_new_history (
      dg_history_state_copy (dg_history_page_get_state (get_page (tab))));
}

static DgTab *
duplicate (DgTab *tab)
{
  return dg_history_tab_new (dg_history_page_get_state (get_page (tab)));
}

static void
reload (DgTab *tab)
{
  dg_history_page_reload (get_page (tab));
}

static void
start_search (DgTab *tab)
{
  dg_history_page_focus_search (get_page (tab));
}

static void
export_picture (DgTab *tab)
{
  dg_history_page_export_picture (get_page (tab));
}

static void
on_loading (DgTab *tab)
{
  if (!dg_history_page_get_loading (get_page (tab)))
    dg_tab_remember (tab);
  dg_tab_changed (tab);
}

static void
on_compare (DgTab *tab, const DgRequest *request, const char *function)
{
  g_autoptr (DgTabState) state = dg_tab_state_new_comparison (dg_request_copy (request));
  state->function = g_strdup (function);
  dg_tab_open_other (tab, state);
}

static void
apply_number_style (DgHistoryPage *page)
{
  dg_history_page_set_exact_numbers (page,
                                     g_settings_get_boolean (dg_settings_get (), "exact-numbers"));
}

void
dg_history_tab_add_paths (DgHistoryTab *self, const char *const *paths)
{
  dg_history_page_add_paths (get_page (DG_TAB (self)), paths);
}

DgTab *
dg_history_tab_new (const DgHistoryState *state)
{
  GtkWidget *page = dg_history_page_new (state);
  DgTab *tab = g_object_new (DG_TYPE_HISTORY_TAB, "child", page, NULL);
  g_signal_connect_object (page, "changed", G_CALLBACK (dg_tab_changed), tab, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "notify::title", G_CALLBACK (dg_tab_changed), tab,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "notify::loading", G_CALLBACK (on_loading), tab,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "compare", G_CALLBACK (on_compare), tab, G_CONNECT_SWAPPED);
  g_signal_connect_object (dg_settings_get (), "changed::exact-numbers",
                           G_CALLBACK (apply_number_style), page, G_CONNECT_SWAPPED);
  apply_number_style (DG_HISTORY_PAGE (page));
  return tab;
}

static void
dg_history_tab_class_init (DgHistoryTabClass *klass)
{
  DgTabClass *tab_class = DG_TAB_CLASS (klass);
  tab_class->get_status = get_status;
  tab_class->dup_state = dup_state;
  tab_class->duplicate = duplicate;
  tab_class->reload = reload;
  tab_class->start_search = start_search;
  tab_class->export_picture = export_picture;
}

static void
dg_history_tab_init (DgHistoryTab *self G_GNUC_UNUSED)
{
}
