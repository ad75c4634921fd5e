#include "app/comparison/load-progress.h"

#include <glib/gi18n.h>

#define POLL_MS 50
/* Over a comparison, a quick change such as another event passes without a flash. */
#define QUIET_POLLS 4

struct _DgLoadProgress
{
  AdwBin parent_instance;
  DgDocument *document;
  guint poll_source;
  guint n_polls;

  GtkLabel *label;
  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE (DgLoadProgress, dg_load_progress, ADW_TYPE_BIN)

static gboolean
on_poll (gpointer user_data)
{
  DgLoadProgress *self = user_data;
  const DgProgress *progress = dg_document_get_progress (self->document);
  const gboolean is_first = dg_document_get_diff (self->document) == NULL;
  const double fraction = dg_progress_get_fraction (progress);
  const gboolean reading =
      dg_progress_get_stage (progress) == DG_STAGE_READING && (is_first || fraction > 0);

  gtk_label_set_text (self->label, reading ? _ ("Reading profiles…") : _ ("Comparing…"));
  if (reading && fraction >= 0)
    gtk_progress_bar_set_fraction (self->bar, fraction);
  else
    gtk_progress_bar_pulse (self->bar);
  gtk_widget_set_valign (GTK_WIDGET (self), is_first ? GTK_ALIGN_CENTER : GTK_ALIGN_START);
  gtk_widget_set_visible (GTK_WIDGET (self), is_first || ++self->n_polls > QUIET_POLLS);
  return G_SOURCE_CONTINUE;
}

static void
update (DgLoadProgress *self)
{
  if (!dg_document_get_loading (self->document))
    {
      g_clear_handle_id (&self->poll_source, g_source_remove);
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
    }
  else if (self->poll_source == 0)
    {
      self->n_polls = 0;
      self->poll_source = g_timeout_add (POLL_MS, on_poll, self);
      on_poll (self);
    }
}

static void
on_cancel (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  dg_document_cancel (DG_LOAD_PROGRESS (widget)->document);
}

GtkWidget *
dg_load_progress_new (DgDocument *document)
{
  DgLoadProgress *self = g_object_new (DG_TYPE_LOAD_PROGRESS, NULL);
  self->document = g_object_ref (document);
  dg_document_watch (document, "notify::loading", G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_load_progress_dispose (GObject *object)
{
  DgLoadProgress *self = DG_LOAD_PROGRESS (object);
  g_clear_handle_id (&self->poll_source, g_source_remove);
  G_OBJECT_CLASS (dg_load_progress_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
dg_load_progress_class_init (DgLoadProgressClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_install_action (widget_class, "load.cancel", NULL, on_cancel);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/load-progress.ui");
  gtk_widget_class_bind_template_child (widget_class, DgLoadProgress, label);
  gtk_widget_class_bind_template_child (widget_class, DgLoadProgress, bar);
  G_OBJECT_CLASS (klass)->dispose = dg_load_progress_dispose;
}

static void
dg_load_progress_init (DgLoadProgress *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
