#include "app/comparison/event-picker.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"

#define MAX_LABEL_CHARS 36

struct _DgEventPicker
{
  AdwBin parent_instance;

  GtkDropDown *drop_down;
  GSignalGroup *document_signals;
  /* What each entry shows, and the name of its event. */
  GStrv labels;
  GStrv names;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (DgEventPicker, dg_event_picker, ADW_TYPE_BIN)

static char *
dup_shares_label (const DgDeltas *deltas)
{
  g_autofree char *before = dg_plain_text (deltas->sides[DG_BEFORE].event->label, MAX_LABEL_CHARS);
  g_autofree char *after = dg_plain_text (deltas->sides[DG_AFTER].event->label, MAX_LABEL_CHARS);
  return g_strdup_printf (_ ("%s → %s"), before, after);
}

/* Returns the position of the event that @deltas are in. */
static guint
list_events (const DgDeltas *deltas, GStrvBuilder *labels, GStrvBuilder *names)
{
  guint n_listed = 0;
  guint selected = 0;
  if (deltas->compares_shares)
    {
      g_autofree char *label = dup_shares_label (deltas);
      g_strv_builder_add (labels, label);
      g_strv_builder_add (names, dg_deltas_get_event (deltas)->name);
      n_listed++;
    }
  for (guint32 i = 0; i < deltas->comparison->n_events; i++)
    {
      const DgSharedEvent *event = &deltas->comparison->events[i];
      if (!dg_shared_event_is_common (event))
        continue;
      g_autofree char *label = dg_plain_text (event->label, MAX_LABEL_CHARS);
      g_strv_builder_add (labels, label);
      g_strv_builder_add (names, event->name);
      if (event == dg_deltas_get_event (deltas) && !deltas->compares_shares)
        selected = n_listed;
      n_listed++;
    }
  return selected;
}

static void
update (DgEventPicker *self)
{
  g_autoptr (DgDocument) document = g_signal_group_dup_target (self->document_signals);
  const DgDiff *diff = document != NULL ? dg_document_get_diff (document) : NULL;
  gtk_widget_set_visible (GTK_WIDGET (self), diff != NULL);
  if (diff == NULL)
    return;

  g_autoptr (GStrvBuilder) label_builder = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) name_builder = g_strv_builder_new ();
  const guint selected = list_events (diff->deltas, label_builder, name_builder);
  g_strfreev (self->names);
  self->names = g_strv_builder_end (name_builder);

  g_auto (GStrv) labels = g_strv_builder_end (label_builder);
  self->updating = TRUE;
  /* A new model would close the list under the user's pointer. */
  if (self->labels == NULL || !g_strv_equal ((const char **) labels, (const char **) self->labels))
    {
      g_autoptr (GtkStringList) model = gtk_string_list_new ((const char **) labels);
      gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (model));
      g_strfreev (self->labels);
      self->labels = g_steal_pointer (&labels);
    }
  gtk_drop_down_set_selected (self->drop_down, selected);
  self->updating = FALSE;
}

/* Also takes back a choice that failed or was cancelled. */
static void
on_loading_changed (DgEventPicker *self, GParamSpec *pspec G_GNUC_UNUSED, DgDocument *document)
{
  if (!dg_document_get_loading (document))
    update (self);
}

static void
on_selected (DgEventPicker *self)
{
  g_autoptr (DgDocument) document = g_signal_group_dup_target (self->document_signals);
  const guint selected = gtk_drop_down_get_selected (self->drop_down);
  if (self->updating || document == NULL || selected == GTK_INVALID_LIST_POSITION)
    return;

  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  g_free (request->measure.event);
  request->measure.event = g_strdup (self->names[selected]);
  g_clear_pointer (&request->measure.after_event, g_free);
  dg_document_submit (document, request);
}

void
dg_event_picker_set_document (DgEventPicker *self, DgDocument *document)
{
  g_signal_group_set_target (self->document_signals, document);
  update (self);
}

static void
dg_event_picker_finalize (GObject *object)
{
  DgEventPicker *self = DG_EVENT_PICKER (object);
  g_object_unref (self->document_signals);
  g_strfreev (self->labels);
  g_strfreev (self->names);
  G_OBJECT_CLASS (dg_event_picker_parent_class)->finalize (object);
}

static void
dg_event_picker_class_init (DgEventPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dg_event_picker_finalize;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/event-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, DgEventPicker, drop_down);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  /* A signal group can only look up the signals of a class that exists. */
  g_type_class_ref (DG_TYPE_DOCUMENT);
}

static void
dg_event_picker_init (DgEventPicker *self)
{
  self->document_signals = g_signal_group_new (DG_TYPE_DOCUMENT);
  g_signal_group_connect_object (self->document_signals, "notify::loading",
                                 G_CALLBACK (on_loading_changed), self, G_CONNECT_SWAPPED);
  gtk_widget_init_template (GTK_WIDGET (self));
}
