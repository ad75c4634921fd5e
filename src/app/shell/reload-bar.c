#include "app/shell/reload-bar.h"

#include <glib/gi18n.h>

#include "app/comparison/request-title.h"
#include "app/shell/file-watcher.h"

struct _DgReloadBar
{
  AdwBin parent_instance;
  DgDocument *document;
  DgFileWatcher *watcher;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (DgReloadBar, dg_reload_bar, ADW_TYPE_BIN)

static DgSide
get_changed_side (DgReloadBar *self)
{
  return dg_file_watcher_is_outdated (self->watcher, DG_AFTER) ? DG_AFTER : DG_BEFORE;
}

static void
update (DgReloadBar *self)
{
  const DgSide side = get_changed_side (self);
  const gboolean is_outdated = dg_file_watcher_is_outdated (self->watcher, side);
  gtk_widget_set_visible (GTK_WIDGET (self), is_outdated);
  if (!is_outdated)
    return;

  const DgRequest *request = dg_document_get_request (self->document);
  if (dg_file_watcher_is_outdated (self->watcher, dg_side_other (side)) &&
      !dg_input_equal (&request->inputs[DG_BEFORE], &request->inputs[DG_AFTER]))
    {
      gtk_label_set_text (self->label, _ ("Both profiles have changed on disk"));
      return;
    }
  g_autofree char *name = dg_request_dup_side_title (request, side);
  g_autofree char *text = g_strdup_printf (_ ("“%s” has changed on disk"), name);
  gtk_label_set_text (self->label, text);
}

static void
watch_diff (DgReloadBar *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  if (diff != NULL)
    dg_file_watcher_watch (self->watcher, dg_document_get_request (self->document),
                           diff->comparison);
}

static void
on_dismiss (DgReloadBar *self)
{
  dg_file_watcher_dismiss (self->watcher);
}

static void
on_compare (DgReloadBar *self)
{
  dg_document_reload_against (self->document, get_changed_side (self));
  dg_file_watcher_dismiss (self->watcher);
}

void
dg_reload_bar_reload (DgReloadBar *self)
{
  dg_document_reload (self->document);
  dg_file_watcher_dismiss (self->watcher);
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
  g_clear_object (&self->watcher);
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
  self->watcher = dg_file_watcher_new ();
  g_signal_connect_swapped (self->watcher, "changed", G_CALLBACK (update), self);
}
