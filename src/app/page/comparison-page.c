#include "app/page/comparison-page.h"

#include <glib/gi18n.h>

#include "app/canvas/canvas-pane.h"
#include "app/comparison/call-pane.h"
#include "app/comparison/event-choice.h"
#include "app/comparison/findings-list.h"
#include "app/comparison/function-table.h"
#include "app/comparison/load-progress.h"
#include "app/comparison/notices.h"
#include "app/comparison/totals-strip.h"
#include "app/page/page-actions.h"
#include "app/source/source-pane.h"
#include "app/widgets/folding-bar.h"
#include "app/widgets/paned-share.h"
#include "app/widgets/style.h"
#include "app/widgets/wiring.h"
#include "model/plain-text.h"
#include "render/views/view-text.h"

#define STEP_MS 20

static GParamSpec *view_property;

struct _DgComparisonPage
{
  AdwBin parent_instance;
  DgDocument *document;
  GActionMap *actions;
  guint content_source;
  GtkWidget *findings;
  GtkWidget *table;
  GtkWidget *event_choice;

  GtkOverlay *overlay;
  GtkBox *frame;
  GtkBox *content;
  GtkPaned *rows;
  GtkPaned *columns;
  GtkScrolledWindow *bar;
  GtkBox *controls;
  GtkStack *views;
};

G_DEFINE_FINAL_TYPE (DgComparisonPage, dg_comparison_page, ADW_TYPE_BIN)

static void
add_view (DgComparisonPage *self, const char *name, const char *title, GtkWidget *pane,
          GtkWidget *controls)
{
  /* They stay out of the pane so that it keeps all of its height. */
  g_object_set_data (G_OBJECT (pane), "controls", controls);
  gtk_widget_set_visible (controls, FALSE);
  gtk_box_append (self->controls, controls);
  gtk_stack_add_titled (self->views, pane, name, title);
}

static void
add_views (DgComparisonPage *self)
{
  static const char *const names[DG_N_VIEWS] = { "treemap", "graph", "flame" };
  for (DgViewKind kind = 0; kind < DG_N_VIEWS; kind++)
    {
      GtkWidget *pane = dg_canvas_pane_new (self->document, kind);
      add_view (self, names[kind], dg_view_kind_get_name (kind), pane,
                dg_canvas_pane_get_controls (DG_CANVAS_PANE (pane)));
    }
}

static void
ensure_source (DgComparisonPage *self)
{
  if (gtk_stack_get_child_by_name (self->views, "source") != NULL)
    return;
  GtkWidget *source = dg_source_pane_new (self->document);
  add_view (self, "source", _ ("Source"), source,
            dg_source_pane_get_controls (DG_SOURCE_PANE (source)));
}

/* The source needs the whole width, and lists the function's calls itself. */
static void
update_details (DgComparisonPage *self)
{
  GtkWidget *details = gtk_paned_get_end_child (self->columns);
  if (details != NULL && self->table != NULL)
    gtk_widget_set_visible (details,
                            gtk_widget_get_visible (self->table) &&
                                !DG_IS_SOURCE_PANE (gtk_stack_get_visible_child (self->views)));
}

static void
on_view_changed (DgComparisonPage *self)
{
  GtkWidget *pane = gtk_stack_get_visible_child (self->views);
  if (pane == NULL || gtk_widget_in_destruction (GTK_WIDGET (self)))
    return;
  for (GtkWidget *controls = gtk_widget_get_first_child (GTK_WIDGET (self->controls));
       controls != NULL; controls = gtk_widget_get_next_sibling (controls))
    gtk_widget_set_visible (controls, controls == g_object_get_data (G_OBJECT (pane), "controls"));
  update_details (self);
  dg_folding_bar_refit (self->bar);
  g_object_notify_by_pspec (G_OBJECT (self), view_property);
}

static void
on_path_shown (DgComparisonPage *self)
{
  if (dg_document_get_diff (self->document)->comparison->n_calls > 0)
    dg_comparison_page_set_view (self, "graph");
}

static void
ensure_content (DgComparisonPage *self)
{
  ensure_source (self);
  g_clear_handle_id (&self->content_source, g_source_remove);
  if (self->table != NULL)
    return;
  DgDocument *document = self->document;
  /* The list hides itself for one profile alone, and its holder hides for a large view. */
  self->findings = g_object_new (ADW_TYPE_BIN, "child", dg_findings_list_new (document), NULL);
  self->table = dg_function_table_new (document);
  gtk_box_prepend (self->content, self->findings);
  gtk_box_prepend (self->content, dg_notices_new (document));
  gtk_box_prepend (self->content, dg_totals_strip_new (document));
  gtk_paned_set_start_child (self->rows, self->table);
  gtk_paned_set_end_child (self->columns, dg_call_pane_new (document));
}

/* A whole page at once would stall the window, so it grows in steps behind the progress bar. */
static void
start_content (DgComparisonPage *self)
{
  ensure_source (self);
  self->content_source = g_timeout_add_once (STEP_MS, (GSourceOnceFunc) ensure_content, self);
}

static void
update_content (DgComparisonPage *self)
{
  if (dg_document_get_diff (self->document) != NULL)
    ensure_content (self);
  const gboolean shows =
      dg_document_get_diff (self->document) != NULL && !gtk_widget_get_visible (self->event_choice);
  const gboolean appears = shows && !gtk_widget_get_visible (GTK_WIDGET (self->content));
  gtk_widget_set_visible (GTK_WIDGET (self->content), shows);
  if (appears && gtk_widget_get_mapped (GTK_WIDGET (self)))
    dg_function_table_focus (DG_FUNCTION_TABLE (self->table));
}

static void
set_maximised (DgComparisonPage *self, gboolean maximised)
{
  ensure_content (self);
  g_simple_action_set_state (dg_find_action (self->actions, "maximise"),
                             g_variant_new_boolean (maximised));
  gtk_widget_set_visible (self->table, !maximised);
  gtk_widget_set_visible (self->findings, !maximised);
  update_details (self);
}

static void
on_maximise (GSimpleAction *action G_GNUC_UNUSED, GVariant *state, gpointer user_data)
{
  set_maximised (user_data, g_variant_get_boolean (state));
}

static void
on_choose_events (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
                  gpointer user_data)
{
  DgComparisonPage *self = user_data;
  if (dg_document_get_diff (self->document) != NULL)
    dg_event_choice_ask (DG_EVENT_CHOICE (self->event_choice));
}

static void
on_copy_name (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
              gpointer user_data)
{
  DgComparisonPage *self = user_data;
  const DgId selection = dg_document_get_selection (self->document);
  if (selection == DG_NO_ID)
    return;
  const DgRow *row = &dg_document_get_diff (self->document)->comparison->rows[selection];
  g_autofree char *name = dg_plain_text (dg_row_get_full_name (row), 0);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), name);
}

static void
add_actions (DgComparisonPage *self)
{
  static const GActionEntry entries[] = {
    { .name = "maximise", .state = "false", .change_state = on_maximise },
    { .name = "choose-events", .activate = on_choose_events },
    { .name = "copy-name", .activate = on_copy_name },
  };
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "page", G_ACTION_GROUP (self->actions));
  dg_add_pairing_actions (self);
  dg_add_measure_actions (self);
}

GtkWidget *
dg_comparison_page_new (DgDocument *document)
{
  DgComparisonPage *self = g_object_new (DG_TYPE_COMPARISON_PAGE, NULL);
  self->document = g_object_ref (document);
  add_actions (self);

  self->content_source = g_timeout_add_once (STEP_MS, (GSourceOnceFunc) start_content, self);
  self->event_choice = dg_event_choice_new (document);
  gtk_box_append (self->frame, self->event_choice);
  gtk_overlay_add_overlay (self->overlay, dg_load_progress_new (document));
  add_views (self);

  dg_document_watch (document, "notify::diff", G_CALLBACK (update_content), self);
  dg_document_watch (document, "path-shown", G_CALLBACK (on_path_shown), self);
  g_signal_connect_object (self->event_choice, "notify::visible", G_CALLBACK (update_content), self,
                           G_CONNECT_SWAPPED);
  update_content (self);
  return GTK_WIDGET (self);
}

DgDocument *
dg_comparison_page_get_document (DgComparisonPage *self)
{
  return self->document;
}

const char *
dg_comparison_page_get_view (DgComparisonPage *self)
{
  return gtk_stack_get_visible_child_name (self->views);
}

void
dg_comparison_page_set_view (DgComparisonPage *self, const char *name)
{
  if (name != NULL && dg_comparison_page_get_pane (self, name) != NULL)
    gtk_stack_set_visible_child_name (self->views, name);
}

GtkWidget *
dg_comparison_page_get_pane (DgComparisonPage *self, const char *name)
{
  if (g_str_equal (name, "source"))
    ensure_source (self);
  return gtk_stack_get_child_by_name (self->views, name);
}

void
dg_comparison_page_start_search (DgComparisonPage *self)
{
  set_maximised (self, FALSE);
  dg_function_table_start_search (DG_FUNCTION_TABLE (self->table));
}

static void
dg_comparison_page_get_property (GObject *object, guint id G_GNUC_UNUSED, GValue *value,
                                 GParamSpec *pspec G_GNUC_UNUSED)
{
  g_value_set_string (value, dg_comparison_page_get_view (DG_COMPARISON_PAGE (object)));
}

static void
dg_comparison_page_set_property (GObject *object, guint id G_GNUC_UNUSED, const GValue *value,
                                 GParamSpec *pspec G_GNUC_UNUSED)
{
  dg_comparison_page_set_view (DG_COMPARISON_PAGE (object), g_value_get_string (value));
}

static void
dg_comparison_page_dispose (GObject *object)
{
  DgComparisonPage *self = DG_COMPARISON_PAGE (object);
  g_clear_handle_id (&self->content_source, g_source_remove);
  g_clear_object (&self->actions);
  G_OBJECT_CLASS (dg_comparison_page_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
dg_comparison_page_class_init (DgComparisonPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->get_property = dg_comparison_page_get_property;
  G_OBJECT_CLASS (klass)->set_property = dg_comparison_page_set_property;
  view_property =
      g_param_spec_string ("view", NULL, NULL, NULL,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, view_property);
  dg_style_install ();
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/comparison-page.ui");
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, overlay);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, frame);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, content);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, rows);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, columns);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, bar);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, controls);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, views);
  gtk_widget_class_bind_template_callback (widget_class, on_view_changed);
  G_OBJECT_CLASS (klass)->dispose = dg_comparison_page_dispose;
}

static void
dg_comparison_page_init (DgComparisonPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  dg_folding_bar_attach (self->bar);
  dg_paned_keep_share (self->rows, "table-share");
  dg_paned_keep_share (self->columns, "view-share");
}
