#include "app/record/record-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/message.h"
#include "app/record/record-form.h"
#include "app/settings/settings.h"
#include "jobs/job.h"
#include "jobs/record/recording.h"
#include "model/plain-text.h"

#define POLL_MILLISECONDS 100
#define MOST_LOG_CHARS 100000
#define DIALOG_KEY "dg-record-dialog"

typedef enum
{
  EDITING,
  RUNNING,
  /* By a failure or by the user. The output stays to be read. */
  HALTED,
} State;

struct _DgRecordDialog
{
  AdwWindow parent_instance;

  GtkStack *stack;
  GtkWidget *back_button;
  GtkWidget *record_button;
  GtkWidget *stop_button;
  DgRecordForm *form;
  GtkLabel *status_label;
  GtkLabel *time_label;
  GtkLabel *detail_label;
  GtkWidget *failure_icon;
  GtkProgressBar *progress_bar;
  GtkTextView *log_view;

  DgRecordedFunc on_recorded;
  /* While it runs. */
  DgRecording *recording;
  GCancellable *cancellable;
  guint poll_source;
  gint64 start_time;
};

G_DEFINE_FINAL_TYPE (DgRecordDialog, dg_record_dialog, ADW_TYPE_WINDOW)

static void
set_state (DgRecordDialog *self, State state)
{
  gtk_stack_set_visible_child_name (self->stack, state == EDITING ? "form" : "output");
  gtk_widget_set_visible (self->record_button, state == EDITING);
  gtk_widget_set_visible (self->stop_button, state == RUNNING);
  gtk_widget_set_visible (self->back_button, state == HALTED);
  gtk_widget_set_visible (self->failure_icon, FALSE);
  if (state == EDITING)
    dg_record_form_focus (self->form);
  else
    gtk_widget_grab_focus (state == HALTED ? self->back_button : GTK_WIDGET (self->log_view));
  /* The stack gave it the focus in passing, which selects all of it. */
  gtk_label_select_region (self->detail_label, 0, 0);
}

static void
append_to_log (DgRecordDialog *self, const char *text)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->log_view));
  const double page = gtk_adjustment_get_page_size (scroll);
  const gboolean follows =
      gtk_adjustment_get_upper (scroll) - gtk_adjustment_get_value (scroll) <= 2 * page ||
      !gtk_widget_get_mapped (GTK_WIDGET (self->log_view));

  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->log_view);
  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, text, -1);
  const int excess = gtk_text_buffer_get_char_count (buffer) - MOST_LOG_CHARS;
  if (excess > 0)
    {
      gtk_text_buffer_get_start_iter (buffer, &start);
      gtk_text_buffer_get_iter_at_offset (buffer, &end, excess);
      gtk_text_buffer_delete (buffer, &start, &end);
    }
  if (follows || excess > 0)
    gtk_text_view_scroll_mark_onscreen (self->log_view, gtk_text_buffer_get_mark (buffer, "end"));
}

static gboolean
show_progress (gpointer data)
{
  DgRecordDialog *self = data;
  g_autofree char *output = dg_recording_take_output (self->recording);
  if (output[0] != '\0')
    append_to_log (self, output);

  double fraction = 0;
  const char *title = dg_recording_get_run (self->recording, &fraction)->title;
  /* Translators: %s is "Before", or "After, run 2 of 5". */
  g_autofree char *status = g_strdup_printf (_ ("Recording %s"), title);
  gtk_label_set_text (self->status_label, status);
  gtk_progress_bar_set_fraction (self->progress_bar, fraction);

  const int seconds = (int) ((g_get_monotonic_time () - self->start_time) / G_USEC_PER_SEC);
  g_autofree char *time = g_strdup_printf ("%d:%02d", seconds / 60, seconds % 60);
  gtk_label_set_text (self->time_label, time);
  return G_SOURCE_CONTINUE;
}

static void
drop_recording (DgRecordDialog *self)
{
  g_clear_handle_id (&self->poll_source, g_source_remove);
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->recording, dg_recording_unref);
}

static void
halt (DgRecordDialog *self, const char *status, const char *detail)
{
  show_progress (self);
  drop_recording (self);
  set_state (self, HALTED);
  gtk_label_set_text (self->status_label, status);
  g_autofree char *plain = dg_plain_text (detail, 0);
  gtk_label_set_text (self->detail_label, plain);
}

static void
on_finished (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  const DgRecordPlan *plan = dg_job_finish (result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  DgRecordDialog *self = data;
  if (plan == NULL)
    {
      halt (self, _ ("Recording Failed"), error->message);
      gtk_widget_set_visible (self->failure_icon, TRUE);
      return;
    }
  g_autoptr (DgRequest) request = dg_request_new (NULL, NULL);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    dg_record_plan_fill_input (plan, side, &request->inputs[side]);
  drop_recording (self);
  self->on_recorded (gtk_window_get_transient_for (GTK_WINDOW (self)), request);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
record (DgRecordDialog *self)
{
  if (self->recording != NULL || !dg_record_form_is_filled ())
    return;
  g_autoptr (GError) error = NULL;
  DgRecordPlan *plan = dg_record_form_create_plan (self->form, &error);
  if (plan == NULL)
    {
      dg_show_error (GTK_WIDGET (self), _ ("Cannot Record"), error);
      return;
    }

  g_autofree char *parent =
      g_build_filename (g_get_user_data_dir (), "deltagrind/recordings", NULL);
  dg_record_plan_name_folder (plan, parent, "");
  g_autofree char *folder = dg_plain_text (plan->profile_folder, 0);
  g_autofree char *detail = g_strdup_printf (
      _ ("Programs run many times slower under Callgrind. The profiles are kept in %s."), folder);
  gtk_label_set_text (self->detail_label, detail);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->log_view), "", 0);

  self->cancellable = g_cancellable_new ();
  self->start_time = g_get_monotonic_time ();
  self->recording = dg_recording_start (plan, self->cancellable, on_finished, self);
  self->poll_source = g_timeout_add (POLL_MILLISECONDS, show_progress, self);
  show_progress (self);
  set_state (self, RUNNING);
}

static void
stop (DgRecordDialog *self)
{
  if (self->recording != NULL)
    halt (self, _ ("Recording Stopped"), _ ("The profiles of the runs that had ended are kept."));
}

static void
edit (DgRecordDialog *self)
{
  set_state (self, EDITING);
}

static void
on_form_changed (DgRecordDialog *self)
{
  gtk_widget_set_sensitive (self->record_button, dg_record_form_is_filled ());
}

static void
on_close_confirmed (GtkWidget *owner, GtkWidget *extra G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  gtk_window_destroy (GTK_WINDOW (owner));
}

static gboolean
dg_record_dialog_close_request (GtkWindow *window)
{
  if (DG_RECORD_DIALOG (window)->recording == NULL)
    return GTK_WINDOW_CLASS (dg_record_dialog_parent_class)->close_request (window);
  const DgQuestion question = {
    .heading = _ ("Stop Recording?"),
    .body = _ ("The program is still running. Its profile will be lost."),
    .accept = _ ("_Stop"),
    .destructive = TRUE,
  };
  dg_ask (GTK_WIDGET (window), &question, on_close_confirmed, NULL, NULL);
  return TRUE;
}

/* Unlike dispose, this does not wait for the last reference to go. */
static void
dg_record_dialog_unrealize (GtkWidget *widget)
{
  drop_recording (DG_RECORD_DIALOG (widget));
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (widget));
  if (parent != NULL)
    g_object_set_data (G_OBJECT (parent), DIALOG_KEY, NULL);
  GTK_WIDGET_CLASS (dg_record_dialog_parent_class)->unrealize (widget);
}

static void
dg_record_dialog_init (DgRecordDialog *self)
{
  g_type_ensure (DG_TYPE_RECORD_FORM);
  gtk_widget_init_template (GTK_WIDGET (self));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->log_view);
  GtkTextIter end;
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_create_mark (buffer, "end", &end, FALSE);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  g_signal_connect_object (dg_settings_get (), "changed", G_CALLBACK (on_form_changed), self,
                           G_CONNECT_SWAPPED);
  on_form_changed (self);
  set_state (self, EDITING);
  g_signal_connect_object (g_application_get_default (), "shutdown", G_CALLBACK (drop_recording),
                           self, G_CONNECT_SWAPPED);
}

static void
dg_record_dialog_class_init (DgRecordDialogClass *klass)
{
  GTK_WINDOW_CLASS (klass)->close_request = dg_record_dialog_close_request;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->unrealize = dg_record_dialog_unrealize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/record/record-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, back_button);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, record_button);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, stop_button);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, form);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, status_label);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, time_label);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, detail_label);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, failure_icon);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, log_view);
  gtk_widget_class_bind_template_callback (widget_class, record);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, edit);
}

void
dg_record_dialog_present (GtkWindow *parent, DgRecordedFunc func)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *valgrind = dg_record_find_valgrind (&error);
  if (valgrind == NULL)
    {
      dg_show_error (GTK_WIDGET (parent), _ ("Cannot Record"), error);
      return;
    }

  DgRecordDialog *self = g_object_get_data (G_OBJECT (parent), DIALOG_KEY);
  if (self == NULL)
    {
      self = g_object_new (DG_TYPE_RECORD_DIALOG, "transient-for", parent, NULL);
      self->on_recorded = func;
      g_object_set_data (G_OBJECT (parent), DIALOG_KEY, self);
    }
  gtk_window_present (GTK_WINDOW (self));
}
