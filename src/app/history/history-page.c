#include "app/history/history-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/history/chart-pane.h"
#include "app/history/profile-actions.h"
#include "app/history/profile-list.h"
#include "app/history/trend-table.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"

#define MAX_NOTE_CHARS 600
#define PROGRESS_INTERVAL_MS 100

struct _DgHistoryPage
{
  DgTab parent_instance;

  AdwToastOverlay *overlay;
  GtkWidget *stale_bar;
  GtkWidget *notes_bar;
  GtkLabel *first_note;
  GtkMenuButton *notes_button;
  GtkLabel *notes;
  DgProfileList *profiles;
  GtkStack *stack;
  GtkProgressBar *progress_bar;
  AdwStatusPage *status;
  GtkWidget *retry;
  DgChartPane *chart;
  DgTrendTable *table;

  DgTimeline *timeline;
  char *title;
  /* The notes that the user hid. The bar returns when there are others. */
  char *hidden_notes;
  guint progress_timeout;
  /* The toast for the newest profile, until it goes. Weak. */
  AdwToast *arrival;
  /* What its button compares. The selection may have moved on by then. */
  DgRequest *arrived;
};

G_DEFINE_FINAL_TYPE (DgHistoryPage, dg_history_page, DG_TYPE_TAB)

static void
show_notes (DgHistoryPage *self, const DgHistoryResult *result)
{
  g_auto (DgWarnings) problems = { 0 };
  if (self->timeline->failure != NULL)
    dg_warnings_add (&problems, "%s", self->timeline->failure);
  for (guint32 i = 0; i < result->state->entries->len; i++)
    if (result->members[i].problem != NULL)
      dg_warnings_add (&problems, "%s", result->members[i].problem->message);
  dg_warnings_append (&problems, &result->notes);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  for (guint i = 0; i < problems.n_messages; i++)
    g_ptr_array_add (notes, dg_plain_text (problems.messages[i], MAX_NOTE_CHARS));

  gtk_widget_set_visible (self->stale_bar, result->stale);
  g_autofree char *all = g_strjoinv ("\n\n", (GStrv) notes->pdata);
  gtk_widget_set_visible (self->notes_bar,
                          notes->len > 0 && g_strcmp0 (all, self->hidden_notes) != 0);
  if (notes->len == 0)
    return;
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u Note", "%u Notes", notes->len), notes->len);
  gtk_label_set_text (self->first_note, g_ptr_array_index (notes, 0));
  gtk_label_set_text (self->notes, all);
  gtk_menu_button_set_label (self->notes_button, count);
}

static void
on_hide_notes (DgHistoryPage *self)
{
  g_free (self->hidden_notes);
  self->hidden_notes = g_strdup (gtk_label_get_text (self->notes));
  gtk_widget_set_visible (self->notes_bar, FALSE);
}

static void
show_status (DgHistoryPage *self, const char *title, const char *description)
{
  g_autofree char *plain = dg_plain_text (description, MAX_NOTE_CHARS);
  g_autofree char *markup = g_markup_escape_text (plain, -1);
  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, markup);
  gtk_stack_set_visible_child_name (self->stack, "status");
}

static void
show_history (DgHistoryPage *self)
{
  const gboolean appears =
      g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), "history") != 0;
  gtk_stack_set_visible_child_name (self->stack, "history");
  if (appears && gtk_widget_get_mapped (GTK_WIDGET (self)))
    dg_chart_pane_focus (self->chart);
}

static void
show_content (DgHistoryPage *self)
{
  const DgHistoryResult *result = self->timeline->result;
  const DgHistoryState *state = self->timeline->state;
  const char *failure = self->timeline->failure;
  if (result != NULL)
    show_notes (self, result);
  gtk_widget_set_visible (GTK_WIDGET (self->profiles), result != NULL);
  gtk_widget_set_visible (self->retry, result == NULL);

  if (result == NULL && failure == NULL)
    gtk_stack_set_visible_child_name (self->stack, "loading");
  else if (result == NULL)
    show_status (self, _ ("No History"), failure);
  else if (result->history != NULL)
    show_history (self);
  else if (dg_history_state_is_watching (state))
    show_status (self, _ ("Waiting for Profiles"),
                 _ ("Each profile written to the folder appears here once it is complete"));
  else
    show_status (self, _ ("No Profiles"), _ ("Add profiles, or drop them here"));
}

static gboolean
show_progress (gpointer data)
{
  DgHistoryPage *self = data;
  gtk_progress_bar_set_fraction (self->progress_bar,
                                 fmax (0, dg_progress_get_fraction (self->timeline->progress)));
  return G_SOURCE_CONTINUE;
}

static void
on_loading (DgHistoryPage *self)
{
  g_clear_handle_id (&self->progress_timeout, g_source_remove);
  if (self->timeline->progress != NULL)
    self->progress_timeout = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  else
    dg_tab_loaded (DG_TAB (self));
  show_content (self);
  dg_tab_changed (DG_TAB (self));
}

static void
on_changed (DgHistoryPage *self)
{
  g_free (self->title);
  self->title = dg_history_state_dup_title (self->timeline->state);
  dg_tab_changed (DG_TAB (self));
}

static void
compare_arrived (DgHistoryPage *self)
{
  if (dg_timeline_select_sides (self->timeline, self->arrived))
    dg_timeline_compare (self->timeline);
}

static void
on_arrived (DgHistoryPage *self)
{
  const DgPointRange span = self->timeline->span;
  const DgHistoryResult *result = self->timeline->result;
  DgTrend trend;
  if (!dg_timeline_get_trend (self->timeline, &trend) || span.from == span.to ||
      result->entry_of_point[span.to] + 1 != result->state->entries->len)
    return;
  trend.function = DG_TOTAL;
  g_autofree char *change = dg_trend_describe_change (&trend, span.from, span.to);
  /* Translators: a new profile, a change such as "+5 M (+4%)", and another profile. */
  g_autofree char *title = g_markup_printf_escaped (
      _ ("Added %s: %s against %s"), trend.labels[span.to], change, trend.labels[span.from]);
  AdwToast *toast = adw_toast_new (title);
  adw_toast_set_button_label (toast, _ ("_Open Comparison"));
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (compare_arrived), self,
                           G_CONNECT_SWAPPED);
  dg_request_free (self->arrived);
  self->arrived = dg_history_result_make_request (result, span.from, span.to);
  if (self->arrival != NULL)
    adw_toast_dismiss (self->arrival);
  g_set_weak_pointer (&self->arrival, toast);
  adw_toast_overlay_add_toast (self->overlay, toast);
}

static void
on_cancel (DgHistoryPage *self)
{
  dg_timeline_cancel (self->timeline);
}

DgTab *
dg_history_page_new (const DgHistoryState *state)
{
  DgHistoryPage *self = g_object_new (DG_TYPE_HISTORY_PAGE, NULL);
  self->timeline = dg_timeline_new (state);
  self->title = dg_history_state_dup_title (state);
  dg_profile_list_set_timeline (self->profiles, self->timeline);
  dg_chart_pane_set_timeline (self->chart, self->timeline);
  dg_trend_table_set_timeline (self->table, self->timeline);
  dg_profile_actions_install (self->overlay, self->timeline);
  g_object_connect (self->timeline, "swapped-object-signal::loading", on_loading, self,
                    "swapped-object-signal::changed", on_changed, self,
                    "swapped-object-signal::arrived", on_arrived, self,
                    "swapped-object-signal::compare", dg_tab_open_other, self, NULL);
  on_loading (self);
  return DG_TAB (self);
}

DgTimeline *
dg_history_page_get_timeline (DgHistoryPage *self)
{
  return self->timeline;
}

static DgTabStatus
get_status (DgTab *tab)
{
  DgHistoryPage *self = DG_HISTORY_PAGE (tab);
  const gboolean has_profiles = self->timeline->state->entries->len > 0;
  return (DgTabStatus){
    .title = self->title,
    .loading = self->timeline->progress != NULL,
    .ready = has_profiles,
    .actions =
        DG_TAB_RELOAD | (has_profiles ? DG_TAB_SEARCH | DG_TAB_PARTS | DG_TAB_EXPORT_PICTURE : 0),
  };
}

static DgTabState *
dup_state (DgTab *tab)
{
  return dg_tab_state_new_history (dg_history_state_copy (DG_HISTORY_PAGE (tab)->timeline->state));
}

static void
reload (DgTab *tab)
{
  dg_timeline_reload (DG_HISTORY_PAGE (tab)->timeline);
}

static void
activate (DgTab *tab, DgTabAction action, GVariant *target G_GNUC_UNUSED)
{
  DgHistoryPage *self = DG_HISTORY_PAGE (tab);
  if (action == DG_TAB_RELOAD)
    reload (tab);
  else if (action == DG_TAB_SEARCH)
    dg_trend_table_focus_search (self->table);
  else if (action == DG_TAB_PARTS)
    gtk_widget_activate_action (GTK_WIDGET (self->overlay), "profiles.parts", NULL);
  else if (action == DG_TAB_EXPORT_PICTURE)
    dg_chart_pane_export (self->chart);
}

static void
dg_history_page_dispose (GObject *object)
{
  DgHistoryPage *self = DG_HISTORY_PAGE (object);
  g_clear_handle_id (&self->progress_timeout, g_source_remove);
  g_clear_weak_pointer (&self->arrival);
  G_OBJECT_CLASS (dg_history_page_parent_class)->dispose (object);
}

static void
dg_history_page_finalize (GObject *object)
{
  DgHistoryPage *self = DG_HISTORY_PAGE (object);
  g_clear_object (&self->timeline);
  g_free (self->title);
  g_free (self->hidden_notes);
  dg_request_free (self->arrived);
  G_OBJECT_CLASS (dg_history_page_parent_class)->finalize (object);
}

static void
dg_history_page_class_init (DgHistoryPageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  DgTabClass *tab_class = DG_TAB_CLASS (klass);
  object_class->dispose = dg_history_page_dispose;
  object_class->finalize = dg_history_page_finalize;
  tab_class->get_status = get_status;
  tab_class->dup_state = dup_state;
  tab_class->activate = activate;

  dg_style_install ();
  g_type_ensure (DG_TYPE_PROFILE_LIST);
  g_type_ensure (DG_TYPE_CHART_PANE);
  g_type_ensure (DG_TYPE_TREND_TABLE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/history/history-page.ui");
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, overlay);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, stale_bar);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, notes_bar);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, first_note);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, notes_button);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, notes);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, profiles);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, stack);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, status);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, retry);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, chart);
  gtk_widget_class_bind_template_child (widget_class, DgHistoryPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_hide_notes);
  gtk_widget_class_bind_template_callback (widget_class, reload);
}

static void
dg_history_page_init (DgHistoryPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
