#include "app/comparison/event-choice.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"

#define MAX_LABEL_CHARS 48

struct _DgEventChoice
{
  AdwBin parent_instance;
  DgDocument *document;

  GtkDropDown *before;
  GtkDropDown *after;
  GtkWidget *accept;
};

G_DEFINE_FINAL_TYPE (DgEventChoice, dg_event_choice, ADW_TYPE_BIN)

static const DgComparison *
get_comparison (DgEventChoice *self)
{
  const DgComparison *unmeasured = dg_document_get_unmeasured (self->document);
  return unmeasured != NULL ? unmeasured : dg_document_get_diff (self->document)->comparison;
}

static void
list_events (DgEventChoice *self, DgSide side, GtkDropDown *drop_down)
{
  const DgComparison *comparison = get_comparison (self);
  const DgDiff *diff = dg_document_get_diff (self->document);
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  guint n_listed = 0;
  guint selected = 0;
  for (guint32 i = 0; i < comparison->n_events; i++)
    {
      const DgSharedEvent *event = &comparison->events[i];
      if (!dg_shared_event_is_on (event, side))
        continue;
      if (diff != NULL && diff->deltas->sides[side].event == event)
        selected = n_listed;
      gtk_string_list_take (labels, dg_plain_text (event->label, MAX_LABEL_CHARS));
      n_listed++;
    }
  gtk_drop_down_set_model (drop_down, G_LIST_MODEL (labels));
  gtk_drop_down_set_selected (drop_down, selected);
}

static char *
dup_chosen_name (DgEventChoice *self, DgSide side, GtkDropDown *drop_down)
{
  const DgComparison *comparison = get_comparison (self);
  guint position = gtk_drop_down_get_selected (drop_down);
  for (guint32 i = 0; i < comparison->n_events; i++)
    if (dg_shared_event_is_on (&comparison->events[i], side) && position-- == 0)
      return g_strdup (comparison->events[i].name);
  return NULL;
}

void
dg_event_choice_ask (DgEventChoice *self)
{
  list_events (self, DG_BEFORE, self->before);
  list_events (self, DG_AFTER, self->after);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (self->accept);
}

static void
update (DgEventChoice *self)
{
  if (dg_document_get_unmeasured (self->document) != NULL)
    dg_event_choice_ask (self);
  else
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
on_accept (DgEventChoice *self)
{
  g_autoptr (DgRequest) request = dg_document_edit_request (self->document);
  dg_measure_clear (&request->measure);
  request->measure = (DgMeasure){ .event = dup_chosen_name (self, DG_BEFORE, self->before),
                                  .after_event = dup_chosen_name (self, DG_AFTER, self->after) };
  if (g_strcmp0 (request->measure.event, request->measure.after_event) == 0)
    {
      g_clear_pointer (&request->measure.after_event, g_free);
      request->measure.normalise = DG_NORMALISE_TOTALS;
    }
  dg_document_submit (self->document, request);
}

static void
on_cancel (DgEventChoice *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  dg_document_cancel (self->document);
}

GtkWidget *
dg_event_choice_new (DgDocument *document)
{
  DgEventChoice *self = g_object_new (DG_TYPE_EVENT_CHOICE, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_document_watch (document, "notify::loading", G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_event_choice_class_init (DgEventChoiceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/event-choice.ui");
  gtk_widget_class_bind_template_child (widget_class, DgEventChoice, before);
  gtk_widget_class_bind_template_child (widget_class, DgEventChoice, after);
  gtk_widget_class_bind_template_child (widget_class, DgEventChoice, accept);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
dg_event_choice_init (DgEventChoice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
