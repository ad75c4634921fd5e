#include "app/page/comparison-page.h"

#include "app/calls/event-pane.h"
#include "app/comparison/call-pane.h"
#include "app/comparison/event-choice.h"
#include "app/comparison/findings-list.h"
#include "app/comparison/load-progress.h"
#include "app/comparison/notices.h"
#include "app/comparison/totals.h"
#include "app/page/page-actions.h"
#include "app/widgets/paned-share.h"
#include "app/widgets/style.h"
#include "app/widgets/wiring.h"
#include "model/plain-text.h"

#define STEP_MS 20

struct _DgComparisonPage
{
  AdwBin parent_instance;
  DgDocument *document;
  guint sidebar_source;
  DgViewArea *views;
  GtkWidget *event_choice;

  GtkOverlay *overlay;
  GtkBox *frame;
  GtkBox *content;
  GtkPaned *columns;
  GtkBox *sidebar;
  GtkBox *details;
};

G_DEFINE_FINAL_TYPE (DgComparisonPage, dg_comparison_page, ADW_TYPE_BIN)

/* A whole page at once would stall the window, so this follows behind the progress bar. */
static void
fill_sidebar (DgComparisonPage *self)
{
  g_clear_handle_id (&self->sidebar_source, g_source_remove);
  gtk_box_prepend (self->content, dg_notices_new (self->document));
  gtk_box_prepend (self->sidebar, dg_findings_list_new (self->document));
  gtk_box_prepend (self->sidebar, dg_totals_new (self->document));
  gtk_box_append (self->details, dg_call_pane_new (self->document));
  gtk_box_append (self->details, dg_event_pane_new (self->document));
}

static void
update_content (DgComparisonPage *self)
{
  const gboolean has_diff = dg_document_get_diff (self->document) != NULL;
  if (has_diff && self->sidebar_source != 0)
    fill_sidebar (self);
  gtk_widget_set_visible (GTK_WIDGET (self->content),
                          has_diff && !gtk_widget_get_visible (self->event_choice));
}

static void
on_finding_shown (DgComparisonPage *self)
{
  dg_view_area_reveal (self->views, "cause");
}

static void
on_maximise (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  DgComparisonPage *self = user_data;
  if (dg_document_get_diff (self->document) == NULL)
    return;
  g_simple_action_set_state (action, state);
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar), !g_variant_get_boolean (state));
  dg_view_area_set_alone (self->views, g_variant_get_boolean (state));
}

static void
on_step (GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, gpointer user_data)
{
  DgDocument *document = DG_COMPARISON_PAGE (user_data)->document;
  const guint32 current = dg_document_get_finding (document);
  if (current == DG_NO_ID)
    return;
  const guint32 n = dg_document_get_diff (document)->findings->items->len;
  const gboolean forward = g_str_equal (g_action_get_name (G_ACTION (action)), "next-finding");
  dg_document_show_finding (document, (current + (forward ? 1 : n - 1)) % n);
}

static void
on_open_editor (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
                gpointer user_data)
{
  DgDocument *document = DG_COMPARISON_PAGE (user_data)->document;
  const guint32 current = dg_document_get_finding (document);
  const DgLocation *location =
      current != DG_NO_ID
          ? dg_findings_get (dg_document_get_diff (document)->findings, current)->location
          : NULL;
  if (location != NULL)
    dg_document_open_editor (document, location->side, location->file, location->line);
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

GtkWidget *
dg_comparison_page_new (DgDocument *document)
{
  static const GActionEntry entries[] = {
    { .name = "maximise", .state = "false", .change_state = on_maximise },
    { .name = "next-finding", .activate = on_step },
    { .name = "previous-finding", .activate = on_step },
    { .name = "open-editor", .activate = on_open_editor },
    { .name = "choose-events", .activate = on_choose_events },
    { .name = "copy-name", .activate = on_copy_name },
  };
  DgComparisonPage *self = g_object_new (DG_TYPE_COMPARISON_PAGE, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_widget_add_actions (self, "page", entries, G_N_ELEMENTS (entries));
  dg_add_pairing_actions (self);
  dg_add_measure_actions (self);

  self->sidebar_source = g_timeout_add_once (STEP_MS, (GSourceOnceFunc) fill_sidebar, self);
  self->event_choice = dg_event_choice_new (document);
  self->views = DG_VIEW_AREA (dg_view_area_new (document));
  gtk_box_append (self->frame, self->event_choice);
  gtk_overlay_add_overlay (self->overlay, dg_load_progress_new (document));
  gtk_paned_set_end_child (self->columns, GTK_WIDGET (self->views));

  g_signal_connect_object (document, "notify::diff", G_CALLBACK (update_content), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  dg_document_watch (document, "path-shown", G_CALLBACK (on_finding_shown), self);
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

DgViewArea *
dg_comparison_page_get_views (DgComparisonPage *self)
{
  return self->views;
}

static void
dg_comparison_page_dispose (GObject *object)
{
  g_clear_handle_id (&DG_COMPARISON_PAGE (object)->sidebar_source, g_source_remove);
  G_OBJECT_CLASS (dg_comparison_page_parent_class)->dispose (object);
}

static void
dg_comparison_page_class_init (DgComparisonPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  dg_style_install ();
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/comparison-page.ui");
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, overlay);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, frame);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, content);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, columns);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, DgComparisonPage, details);
  G_OBJECT_CLASS (klass)->dispose = dg_comparison_page_dispose;
}

static void
dg_comparison_page_init (DgComparisonPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  dg_paned_keep_share (self->columns, "sidebar-share", NULL);
}
