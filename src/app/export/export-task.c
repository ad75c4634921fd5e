#include "app/export/export-task.h"

#include <glib/gi18n.h>

#include "app/compat/message.h"
#include "app/widgets/plain-labels.h"
#include "jobs/job.h"
#include "model/plain-text.h"

#define MOST_NAME_CHARS 60
/* Most exports are done sooner, and a toast would only flash. */
#define TOAST_DELAY_MS 400

struct DgExportTask
{
  /* Weak. */
  GtkWidget *overlay;
  /* NULL for the clipboard. */
  char *name;
  GCancellable *cancellable;
  guint timer;
  /* While it shows. */
  AdwToast *toast;
};

static void
on_toast_dismissed (DgExportTask *task)
{
  g_clear_object (&task->toast);
}

static gboolean
offer_to_cancel (gpointer data)
{
  DgExportTask *task = data;
  task->timer = 0;
  if (task->overlay == NULL || task->name == NULL)
    return G_SOURCE_REMOVE;
  g_autofree char *text = g_strdup_printf (_ ("Exporting “%s”…"), task->name);
  task->toast = dg_toast_new (text);
  adw_toast_set_timeout (task->toast, 0);
  adw_toast_set_priority (task->toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_set_button_label (task->toast, _ ("_Cancel"));
  g_signal_connect_object (task->toast, "button-clicked", G_CALLBACK (g_cancellable_cancel),
                           task->cancellable, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (task->toast, "dismissed", G_CALLBACK (on_toast_dismissed), task);
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (task->overlay), g_object_ref (task->toast));
  return G_SOURCE_REMOVE;
}

DgExportTask *
dg_export_task_new (GtkWidget *owner, const char *path)
{
  DgExportTask *task = g_new0 (DgExportTask, 1);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_set_weak_pointer (&task->overlay, gtk_widget_get_ancestor (owner, ADW_TYPE_TOAST_OVERLAY));
  task->name = name != NULL ? dg_plain_text (name, MOST_NAME_CHARS) : NULL;
  task->cancellable = g_cancellable_new ();
  task->timer = g_timeout_add (TOAST_DELAY_MS, offer_to_cancel, task);
  g_application_hold (g_application_get_default ());
  return task;
}

GCancellable *
dg_export_task_get_cancellable (const DgExportTask *task)
{
  return task->cancellable;
}

static void
tell_outcome (const DgExportTask *task, char *const *notes, const GError *error)
{
  g_autofree char *heading =
      task->name == NULL
          ? g_strdup (error == NULL ? _ ("Picture copied") : _ ("Could Not Make the Picture"))
          : g_strdup_printf (error == NULL ? _ ("Exported “%s”") : _ ("Could Not Export “%s”"),
                             task->name);
  g_autoptr (GString) body = g_string_new (NULL);
  for (; notes != NULL && *notes != NULL; notes++)
    {
      g_autofree char *plain = dg_plain_text (*notes, 0);
      g_string_append_printf (body, "%s%s", body->len > 0 ? "\n\n" : "", plain);
    }

  if (error != NULL)
    dg_show_error (task->overlay, heading, error);
  else if (body->len > 0)
    dg_show_message (task->overlay, heading, body->str);
  else
    adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (task->overlay), dg_toast_new (heading));
}

void
dg_export_task_finish (DgExportTask *task, char *const *notes, const GError *error)
{
  const gboolean is_shown = task->overlay != NULL && gtk_widget_is_visible (task->overlay) &&
                            gtk_widget_get_root (task->overlay) != NULL;
  if (task->toast != NULL)
    g_signal_handlers_disconnect_by_data (task->toast, task);
  if (task->toast != NULL && is_shown)
    adw_toast_dismiss (task->toast);
  if (is_shown)
    tell_outcome (task, notes, error);
  else if (error != NULL)
    g_printerr ("%s\n", error->message);

  g_clear_handle_id (&task->timer, g_source_remove);
  g_clear_weak_pointer (&task->overlay);
  g_clear_object (&task->toast);
  g_object_unref (task->cancellable);
  g_free (task->name);
  g_free (task);
  g_application_release (g_application_get_default ());
}

void
dg_export_task_on_written (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer task)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) notes = dg_job_finish (result, &error);
  dg_export_task_finish (task, notes, error);
}
