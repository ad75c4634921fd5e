#include "app/record/run-view.h"

#include <glib/gi18n.h>

#include "app/compat/deferred-scrolling.h"
#include "jobs/job.h"
#include "model/plain-text.h"

#define POLL_MILLISECONDS 100
#define MOST_LOG_CHARS 100000
#define MOST_LINE_CHARS 400

struct _DgRunView
{
  GtkBox parent_instance;

  GtkWidget *spinner;
  GtkWidget *failure_icon;
  GtkLabel *status_label;
  GtkLabel *time_label;
  GtkLabel *detail_label;
  GtkProgressBar *progress_bar;
  GtkWidget *log_frame;
  GtkTextView *log_view;

  /* While it runs. */
  const DgRecordingJob *job;
  DgRecording *recording;
  GCancellable *cancellable;
  guint poll_source;
  gint64 start_time;
};

G_DEFINE_FINAL_TYPE (DgRunView, dg_run_view, GTK_TYPE_BOX)

static void
append_to_log (DgRunView *self, const char *text)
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

static void
show_lines (GtkLabel *label, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *raw = *line;
      *line = dg_plain_text (raw, MOST_LINE_CHARS);
    }
  g_autofree char *plain = g_strjoinv ("\n", lines);
  gtk_label_set_text (label, plain);
  gtk_widget_set_visible (GTK_WIDGET (label), plain[0] != '\0');
}

void
dg_run_view_say (DgRunView *self, const char *status, const char *detail)
{
  gtk_widget_set_visible (self->failure_icon, FALSE);
  show_lines (self->status_label, status);
  show_lines (self->detail_label, detail);
}

static gboolean
show_progress (gpointer data)
{
  DgRunView *self = data;
  g_autofree char *output = dg_recording_take_output (self->recording);
  if (output[0] != '\0')
    append_to_log (self, output);

  double fraction = 0;
  g_autofree char *status = dg_recording_dup_status (self->recording, &fraction);
  if (status != NULL)
    show_lines (self->status_label, status);
  if (fraction < 0)
    gtk_progress_bar_pulse (self->progress_bar);
  else
    gtk_progress_bar_set_fraction (self->progress_bar, fraction);

  const int seconds = (int) ((g_get_monotonic_time () - self->start_time) / G_USEC_PER_SEC);
  g_autofree char *time = g_strdup_printf ("%d:%02d", seconds / 60, seconds % 60);
  gtk_label_set_text (self->time_label, time);
  g_signal_emit_by_name (self, "polled");
  return G_SOURCE_CONTINUE;
}

void
dg_run_view_abandon (DgRunView *self)
{
  g_clear_handle_id (&self->poll_source, g_source_remove);
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->recording, dg_recording_unref);
}

static void
halt (DgRunView *self)
{
  show_progress (self);
  dg_run_view_abandon (self);
  gtk_widget_set_visible (self->spinner, FALSE);
}

static void
on_finished (GObject *source G_GNUC_UNUSED, GAsyncResult *answer, gpointer data)
{
  g_autoptr (GError) error = NULL;
  gpointer result = dg_job_finish (answer, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  DgRunView *self = data;
  const DgRecordingJob *job = self->job;
  halt (self);
  if (result == NULL)
    {
      dg_run_view_say (self, _ ("Recording Failed"), error->message);
      gtk_widget_set_visible (self->failure_icon, TRUE);
    }
  g_signal_emit_by_name (self, "ended", result);
  g_clear_pointer (&result, job->free_result);
}

void
dg_run_view_start (DgRunView *self, const DgRecordingJob *job, gpointer input, const char *detail)
{
  dg_run_view_say (self, _ ("Starting…"), detail);
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->log_view), "", 0);
  gtk_progress_bar_set_fraction (self->progress_bar, 0);
  gtk_widget_set_visible (self->spinner, TRUE);
  self->job = job;
  self->cancellable = g_cancellable_new ();
  self->start_time = g_get_monotonic_time ();
  self->recording = dg_recording_start (job, input, self->cancellable, on_finished, self);
  self->poll_source = g_timeout_add (POLL_MILLISECONDS, show_progress, self);
}

gboolean
dg_run_view_is_running (DgRunView *self)
{
  return self->recording != NULL;
}

void
dg_run_view_stop (DgRunView *self, const char *detail)
{
  if (self->recording == NULL)
    return;
  halt (self);
  dg_run_view_say (self, _ ("Recording Stopped"), detail);
}

void
dg_run_view_show_output (DgRunView *self, gboolean shown)
{
  gtk_widget_set_visible (self->log_frame, shown);
}

void
dg_run_view_focus_output (DgRunView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->log_view));
  /* A stack gives it the focus in passing, which selects all of it. */
  gtk_label_select_region (self->detail_label, 0, 0);
}

static void
dg_run_view_dispose (GObject *object)
{
  dg_run_view_abandon (DG_RUN_VIEW (object));
  G_OBJECT_CLASS (dg_run_view_parent_class)->dispose (object);
}

static void
dg_run_view_init (DgRunView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  dg_defer_scroll_bars (GTK_SCROLLABLE (self->log_view));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->log_view);
  GtkTextIter end;
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_create_mark (buffer, "end", &end, FALSE);
  gtk_text_buffer_set_enable_undo (buffer, FALSE);
  g_signal_connect_object (g_application_get_default (), "shutdown",
                           G_CALLBACK (dg_run_view_abandon), self, G_CONNECT_SWAPPED);
}

static void
dg_run_view_class_init (DgRunViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_run_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/record/run-view.ui");
  gtk_widget_class_bind_template_child (widget_class, DgRunView, spinner);
  gtk_widget_class_bind_template_child (widget_class, DgRunView, failure_icon);
  gtk_widget_class_bind_template_child (widget_class, DgRunView, status_label);
  gtk_widget_class_bind_template_child (widget_class, DgRunView, time_label);
  gtk_widget_class_bind_template_child (widget_class, DgRunView, detail_label);
  gtk_widget_class_bind_template_child (widget_class, DgRunView, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, DgRunView, log_frame);
  gtk_widget_class_bind_template_child (widget_class, DgRunView, log_view);
  g_signal_new ("polled", DG_TYPE_RUN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("ended", DG_TYPE_RUN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}
