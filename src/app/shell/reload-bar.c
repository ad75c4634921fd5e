#include "app/shell/reload-bar.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/comparison/request-title.h"
#include "jobs/file-watch.h"
#include "jobs/job.h"
#include "jobs/load-job.h"
#include "state/workspace/tab-state.h"

struct _DgReloadBar
{
  AdwBin parent_instance;
  DgDocument *document;
  DgFileWatch *watch;
  /* Set while a worker looks at the files. */
  GCancellable *cancellable;
  /* The side that has changed; After if both have. */
  DgSide side;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (DgReloadBar, dg_reload_bar, ADW_TYPE_BIN)

/* Valgrind empties the file as it starts, and fills it only when the program ends. */
static gboolean
has_content (const DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_files; i++)
    {
      GStatBuf status;
      if (profile->files[i].size > 0 && g_stat (profile->files[i].path, &status) == 0 &&
          status.st_size == 0)
        return FALSE;
    }
  return profile->n_files > 0 && g_file_test (profile->files[0].path, G_FILE_TEST_EXISTS);
}

static gpointer
find_outdated (gpointer comparison, GCancellable *cancellable G_GNUC_UNUSED,
               GError **error G_GNUC_UNUSED)
{
  gboolean *outdated = g_new (gboolean, DG_N_SIDES);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (comparison, side);
      outdated[side] = dg_profile_is_stale (profile) && has_content (profile);
    }
  return outdated;
}

static void
on_examined (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autofree gboolean *outdated = dg_job_finish (result, NULL);
  if (outdated == NULL)
    return;
  DgReloadBar *self = data;
  const DgRequest *request = dg_document_get_request (self->document);
  g_clear_object (&self->cancellable);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    outdated[side] &= !dg_input_is_empty (&request->inputs[side]);
  self->side = outdated[DG_AFTER] ? DG_AFTER : DG_BEFORE;

  g_autofree char *name = dg_request_dup_side_title (request, self->side);
  if (outdated[DG_BEFORE] && outdated[DG_AFTER] &&
      !dg_input_equal (&request->inputs[DG_BEFORE], &request->inputs[DG_AFTER]))
    gtk_label_set_text (self->label, _ ("Both profiles have changed on disk"));
  else if (outdated[self->side])
    {
      g_autofree char *text = g_strdup_printf (_ ("“%s” has changed on disk"), name);
      gtk_label_set_text (self->label, text);
    }
  gtk_widget_set_visible (GTK_WIDGET (self), outdated[self->side]);
}

static void
examine (DgReloadBar *self)
{
  dg_job_cancel (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  dg_job_start (find_outdated,
                dg_comparison_ref (dg_document_get_diff (self->document)->comparison),
                (GDestroyNotify) dg_comparison_unref, g_free, self->cancellable, on_examined, self);
}

/* A file that is still being written is reported again when it is done. */
static void
on_files_changed (gpointer data)
{
  DgReloadBar *self = data;
  g_auto (GStrv) busy = dg_file_watch_list_busy (self->watch);
  if (busy[0] == NULL)
    examine (self);
}

static void
watch_diff (DgReloadBar *self)
{
  if (dg_document_get_diff (self->document) == NULL)
    return;
  const DgTabState tab = { .request = (DgRequest *) dg_document_get_request (self->document) };
  g_autoptr (GPtrArray) paths = dg_tab_state_list_paths (&tab);
  dg_file_watch_set (self->watch, (char **) paths->pdata, NULL);
  if (self->cancellable != NULL || gtk_widget_get_visible (GTK_WIDGET (self)))
    examine (self);
}

/* It stays away until a file changes again. */
static void
on_dismiss (DgReloadBar *self)
{
  dg_job_cancel (&self->cancellable);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_compare (DgReloadBar *self)
{
  dg_document_reload_against (self->document, self->side);
  on_dismiss (self);
}

void
dg_reload_bar_reload (DgReloadBar *self)
{
  dg_document_reload (self->document);
  on_dismiss (self);
}

GtkWidget *
dg_reload_bar_new (DgDocument *document)
{
  DgReloadBar *self = g_object_new (DG_TYPE_RELOAD_BAR, NULL);
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "notify::diff", G_CALLBACK (watch_diff), self,
                           G_CONNECT_SWAPPED);
  watch_diff (self);
  return GTK_WIDGET (self);
}

static void
dg_reload_bar_dispose (GObject *object)
{
  DgReloadBar *self = DG_RELOAD_BAR (object);
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->watch, dg_file_watch_free);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (dg_reload_bar_parent_class)->dispose (object);
}

static void
dg_reload_bar_class_init (DgReloadBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_reload_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/shell/reload-bar.ui");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  gtk_widget_class_bind_template_child (widget_class, DgReloadBar, label);
  gtk_widget_class_bind_template_callback (widget_class, dg_reload_bar_reload);
  gtk_widget_class_bind_template_callback (widget_class, on_compare);
  gtk_widget_class_bind_template_callback (widget_class, on_dismiss);
}

static void
dg_reload_bar_init (DgReloadBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->watch = dg_file_watch_new (on_files_changed, self);
}
