#include "app/record/record-dialog.h"

#include <glib/gi18n.h>

#include "app/compat/message.h"
#include "app/record/record-form.h"
#include "app/record/run-view.h"
#include "app/settings/settings.h"
#include "jobs/job.h"
#include "jobs/record/record-job.h"
#include "model/plain-text.h"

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
  DgRunView *run;

  DgRecordedFunc on_recorded;
};

G_DEFINE_FINAL_TYPE (DgRecordDialog, dg_record_dialog, ADW_TYPE_WINDOW)

static void
set_state (DgRecordDialog *self, State state)
{
  gtk_stack_set_visible_child_name (self->stack, state == EDITING ? "form" : "output");
  gtk_widget_set_visible (self->record_button, state == EDITING);
  gtk_widget_set_visible (self->stop_button, state == RUNNING);
  gtk_widget_set_visible (self->back_button, state == HALTED);
  if (state == EDITING)
    dg_record_form_focus (self->form);
  else
    dg_run_view_focus_output (self->run);
  if (state == HALTED)
    gtk_widget_grab_focus (self->back_button);
}

static void
on_run (guint index, gpointer recording)
{
  const DgRecordPlan *plan = dg_recording_get_input (recording);
  const DgRecordRun *run = dg_record_plan_get_run (plan, index);
  /* Translators: %s is "Before", or "After, run 2 of 5". */
  g_autofree char *status = g_strdup_printf (_ ("Recording %s"), run->title);
  dg_recording_begin_step (recording, status, (double) index / plan->runs->len, run->command);
}

static gpointer
record_in_worker (gpointer plan, DgRecording *recording, GCancellable *cancellable, GError **error)
{
  const DgRecordObserver observer = { on_run, dg_recording_add_output, recording };
  if (!dg_record_job_run (plan, &observer, cancellable, error))
    return NULL;
  DgRequest *request = dg_request_new (NULL, NULL);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    dg_record_plan_fill_input (plan, side, &request->inputs[side]);
  return request;
}

static const DgRecordingJob record_job = { record_in_worker, (GDestroyNotify) dg_record_plan_free,
                                           (GDestroyNotify) dg_request_free };

static void
on_ended (DgRecordDialog *self, const DgRequest *request)
{
  if (request == NULL)
    {
      set_state (self, HALTED);
      return;
    }
  self->on_recorded (gtk_window_get_transient_for (GTK_WINDOW (self)), request);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
record (DgRecordDialog *self)
{
  if (dg_run_view_is_running (self->run) || !dg_record_form_is_filled ())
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
      plan->recorder != DG_RECORDER_CALLGRIND
          ? _ ("The profiles are kept in %s.")
          : _ ("Programs run many times slower under Callgrind. The profiles are kept in %s."),
      folder);
  dg_run_view_start (self->run, &record_job, plan, detail);
  set_state (self, RUNNING);
}

static void
stop (DgRecordDialog *self)
{
  dg_run_view_stop (self->run, _ ("The profiles of the runs that had ended are kept."));
  set_state (self, HALTED);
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
  if (!dg_run_view_is_running (DG_RECORD_DIALOG (window)->run))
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
  dg_run_view_abandon (DG_RECORD_DIALOG (widget)->run);
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (widget));
  if (parent != NULL)
    g_object_set_data (G_OBJECT (parent), DIALOG_KEY, NULL);
  GTK_WIDGET_CLASS (dg_record_dialog_parent_class)->unrealize (widget);
}

static void
dg_record_dialog_init (DgRecordDialog *self)
{
  g_type_ensure (DG_TYPE_RECORD_FORM);
  g_type_ensure (DG_TYPE_RUN_VIEW);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (dg_settings_get (), "changed", G_CALLBACK (on_form_changed), self,
                           G_CONNECT_SWAPPED);
  on_form_changed (self);
  set_state (self, EDITING);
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
  gtk_widget_class_bind_template_child (widget_class, DgRecordDialog, run);
  gtk_widget_class_bind_template_callback (widget_class, on_ended);
  gtk_widget_class_bind_template_callback (widget_class, record);
  gtk_widget_class_bind_template_callback (widget_class, stop);
  gtk_widget_class_bind_template_callback (widget_class, edit);
}

typedef struct
{
  GtkWindow *parent;
  DgRecordedFunc func;
} Opening;

/* In a Flatpak this asks the host, and so waits. */
static gpointer
find_a_recorder (gpointer input G_GNUC_UNUSED, GCancellable *cancellable G_GNUC_UNUSED,
                 GError **error)
{
  char *perf = dg_record_find_program (DG_RECORDER_PERF, NULL);
  return perf != NULL ? perf : dg_record_find_program (DG_RECORDER_CALLGRIND, error);
}

static void
on_recorder_sought (GObject *source G_GNUC_UNUSED, GAsyncResult *job, gpointer data)
{
  g_autofree Opening *opening = data;
  g_autoptr (GtkWindow) parent = opening->parent;
  g_autoptr (GError) error = NULL;
  g_autofree char *recorder = dg_job_finish (job, &error);
  if (!gtk_widget_get_visible (GTK_WIDGET (parent)))
    return;
  if (recorder == NULL)
    {
      dg_show_error (GTK_WIDGET (parent), _ ("Cannot Record"), error);
      return;
    }

  DgRecordDialog *self = g_object_get_data (G_OBJECT (parent), DIALOG_KEY);
  if (self == NULL)
    {
      self = g_object_new (DG_TYPE_RECORD_DIALOG, "transient-for", parent, NULL);
      self->on_recorded = opening->func;
      g_object_set_data (G_OBJECT (parent), DIALOG_KEY, self);
    }
  gtk_window_present (GTK_WINDOW (self));
}

void
dg_record_dialog_present (GtkWindow *parent, DgRecordedFunc func)
{
  Opening *opening = g_new (Opening, 1);
  *opening = (Opening){ g_object_ref (parent), func };
  dg_job_start (find_a_recorder, NULL, NULL, g_free, NULL, on_recorder_sought, opening);
}
