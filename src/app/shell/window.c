#include "app/comparison/event-picker.h"
#include "app/history/history-page.h"
#include "app/settings/settings.h"
#include "app/shell/comparison-tab.h"
#include "app/shell/session.h"
#include "app/shell/tab-text.h"
#include "app/shell/window-private.h"
#include "app/suite/suite-page.h"
#include "app/widgets/plain-labels.h"

#define BUTTON_BACK 8
#define BUTTON_FORWARD 9

G_DEFINE_FINAL_TYPE (DgWindow, dg_window, ADW_TYPE_APPLICATION_WINDOW)

DgDocument *
dg_window_get_document (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  return DG_IS_COMPARISON_TAB (tab) ? dg_comparison_tab_get_document (DG_COMPARISON_TAB (tab))
                                    : NULL;
}

void
dg_window_update (DgWindow *self)
{
  DgTab *tab = dg_window_get_tab (self);
  DgDocument *document = dg_window_get_document (self);
  const DgTabStatus status = tab != NULL ? dg_tab_get_status (tab) : (DgTabStatus){ .blank = TRUE };
  const char *title = status.blank ? g_get_application_name () : status.title;
  g_autofree char *workspace =
      dg_path_text (self->workspace_path != NULL ? self->workspace_path : "");

  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, workspace);
  gtk_widget_set_visible (self->export_button,
                          status.ready && (document != NULL || DG_IS_SUITE_PAGE (tab) ||
                                           (status.actions & DG_TAB_EXPORT_PICTURE) != 0));
  gtk_widget_set_visible (self->trail_buttons, status.ready && document != NULL);
  if (g_set_weak_pointer (&self->picker_document, document) || document == NULL)
    adw_bin_set_child (self->event_picker,
                       document != NULL ? dg_event_picker_new (document) : NULL);
  dg_drop_area_set_history (self->drop_area, DG_IS_HISTORY_PAGE (tab));
  dg_window_update_actions (self);
}

void
dg_window_say (DgWindow *self, const char *message)
{
  adw_toast_overlay_add_toast (self->toasts, dg_toast_new (message));
}

static void
on_mouse_button (GtkGestureSingle *gesture, int n_presses G_GNUC_UNUSED, double x G_GNUC_UNUSED,
                 double y G_GNUC_UNUSED, DgWindow *self)
{
  const guint button = gtk_gesture_single_get_current_button (gesture);
  const gboolean is_ours = button == BUTTON_BACK || button == BUTTON_FORWARD;
  gtk_gesture_set_state (GTK_GESTURE (gesture),
                         is_ours ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (is_ours)
    gtk_widget_activate_action (GTK_WIDGET (self),
                                button == BUTTON_BACK ? "win.back" : "win.forward", NULL);
}

static void
restore_size (GtkWindow *window)
{
  GSettings *settings = dg_settings_get ();
  gtk_window_set_default_size (window, g_settings_get_int (settings, "window-width"),
                               g_settings_get_int (settings, "window-height"));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (window);
}

static void
save_size (GtkWindow *window)
{
  GSettings *settings = dg_settings_get ();
  int width;
  int height;
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings, "window-width", CLAMP (width, 1, G_MAXINT16));
  g_settings_set_int (settings, "window-height", CLAMP (height, 1, G_MAXINT16));
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}

static gboolean
dg_window_close_request (GtkWindow *window)
{
  dg_session_note_tabs ();
  return GTK_WINDOW_CLASS (dg_window_parent_class)->close_request (window);
}

/* A text view or a table can change its size while it is allocated. GTK 4.8 forgets that if the
 * header bar changed in the same frame, and then cannot draw. Otherwise this does nothing. */
static void
dg_window_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *content = GTK_WIDGET (DG_WINDOW (widget)->toasts);
  GtkAllocation allocation;
  GTK_WIDGET_CLASS (dg_window_parent_class)->size_allocate (widget, width, height, baseline);
  gtk_widget_get_allocation (content, &allocation);
  gtk_widget_measure (content, GTK_ORIENTATION_VERTICAL, allocation.width, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (content, &allocation, -1);
}

static void
dg_window_unmap (GtkWidget *widget)
{
  save_size (GTK_WINDOW (widget));
  GTK_WIDGET_CLASS (dg_window_parent_class)->unmap (widget);
}

static void
dg_window_dispose (GObject *object)
{
  DgWindow *self = DG_WINDOW (object);
  if (self->tabs != NULL)
    dg_window_release_tabs (self);
  g_cancellable_cancel (self->cancellable);
  g_clear_weak_pointer (&self->picker_document);
  G_OBJECT_CLASS (dg_window_parent_class)->dispose (object);
}

static void
dg_window_finalize (GObject *object)
{
  DgWindow *self = DG_WINDOW (object);
  g_ptr_array_unref (self->closed_tabs);
  g_free (self->workspace_path);
  g_free (self->workspace_checksum);
  g_object_unref (self->cancellable);
  G_OBJECT_CLASS (dg_window_parent_class)->finalize (object);
}

/* Ctrl+Shift+D toggles GTK's inspector whenever there is no tab to duplicate. Ctrl+Shift+I stays.
 */
static gboolean
dg_window_enable_debugging (GtkWindow *window, gboolean toggle)
{
  return !toggle && GTK_WINDOW_CLASS (dg_window_parent_class)->enable_debugging (window, toggle);
}

static void
dg_window_class_init (DgWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = dg_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = dg_window_close_request;
  widget_class->size_allocate = dg_window_size_allocate;
  widget_class->unmap = dg_window_unmap;
  GTK_WINDOW_CLASS (klass)->enable_debugging = dg_window_enable_debugging;

  g_type_ensure (DG_TYPE_DROP_AREA);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/shell/window.ui");
  gtk_widget_class_bind_template_child (widget_class, DgWindow, title);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, event_picker);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, trail_buttons);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, tab_menu);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, tab_bar);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, DgWindow, drop_area);
  gtk_widget_class_bind_template_callback (widget_class, on_mouse_button);
  gtk_widget_class_bind_template_callback (widget_class, dg_window_take_drop);
}

static void
dg_window_init (DgWindow *self)
{
  self->closed_tabs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_tab_state_free);
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  restore_size (GTK_WINDOW (self));
  dg_window_add_actions (self);
  dg_window_init_tabs (self);
  g_menu_append_section (self->recent_menu, NULL, dg_session_get_recents_menu ());
  g_signal_connect_object (dg_session_get_recents_menu (), "items-changed",
                           G_CALLBACK (dg_window_update_actions), self, G_CONNECT_SWAPPED);
  dg_window_update_actions (self);
}

DgWindow *
dg_window_new (GtkApplication *app)
{
  DgWindow *self = g_object_new (DG_TYPE_WINDOW, "application", app, NULL);
  dg_window_new_tab (self);
  return self;
}
