#include "app/comparison/event-picker.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"

#define MAX_LABEL_CHARS 36

/* The event at each position. Two that are compared by their shares come first, as one entry. */
static GPtrArray *
list_events (const DgDeltas *deltas)
{
  GPtrArray *events = g_ptr_array_new ();
  if (deltas->compares_shares)
    g_ptr_array_add (events, (gpointer) dg_deltas_get_event (deltas));
  for (guint32 i = 0; i < deltas->comparison->n_events; i++)
    if (dg_shared_event_is_common (&deltas->comparison->events[i]))
      g_ptr_array_add (events, &deltas->comparison->events[i]);
  return events;
}

static GStrv
list_labels (const DgDeltas *deltas, const GPtrArray *events)
{
  GStrv labels = g_new0 (char *, events->len + 1);
  for (guint i = 0; i < events->len; i++)
    labels[i] = dg_plain_text (((const DgSharedEvent *) events->pdata[i])->label, MAX_LABEL_CHARS);
  if (deltas->compares_shares)
    {
      g_autofree char *before = labels[0];
      g_autofree char *after =
          dg_plain_text (deltas->sides[DG_AFTER].event->label, MAX_LABEL_CHARS);
      labels[0] = g_strdup_printf (_ ("%s → %s"), before, after);
    }
  return labels;
}

static void
on_selected (GtkDropDown *picker, GParamSpec *pspec G_GNUC_UNUSED, DgDocument *document)
{
  g_autoptr (GPtrArray) events = list_events (dg_document_get_diff (document)->deltas);
  const guint selected = gtk_drop_down_get_selected (picker);
  if (selected >= events->len)
    return;
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  g_free (request->measure.event);
  request->measure.event = g_strdup (((const DgSharedEvent *) events->pdata[selected])->name);
  g_clear_pointer (&request->measure.after_event, g_free);
  dg_document_submit (document, request);
}

/* Also takes back a choice that failed or was cancelled. */
static void
update (GtkDropDown *picker, GParamSpec *pspec, DgDocument *document)
{
  const DgDiff *diff = dg_document_get_diff (document);
  gtk_widget_set_visible (GTK_WIDGET (picker), diff != NULL);
  if (diff == NULL || (pspec != NULL && dg_document_get_loading (document)))
    return;
  g_autoptr (GPtrArray) events = list_events (diff->deltas);
  g_auto (GStrv) labels = list_labels (diff->deltas, events);
  const char *const *shown = g_object_get_data (G_OBJECT (picker), "labels");
  guint selected = 0;
  g_ptr_array_find (events, dg_deltas_get_event (diff->deltas), &selected);

  g_signal_handlers_block_matched (picker, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, document);
  /* A new model would close the list under the user's pointer. */
  if (shown == NULL || !g_strv_equal ((const char **) labels, shown))
    {
      g_autoptr (GtkStringList) model = gtk_string_list_new ((const char **) labels);
      gtk_drop_down_set_model (picker, G_LIST_MODEL (model));
      g_object_set_data_full (G_OBJECT (picker), "labels", g_steal_pointer (&labels),
                              (GDestroyNotify) g_strfreev);
    }
  gtk_drop_down_set_selected (picker, selected);
  g_signal_handlers_unblock_matched (picker, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, document);
}

GtkWidget *
dg_event_picker_new (DgDocument *document)
{
  GtkWidget *picker =
      g_object_new (GTK_TYPE_DROP_DOWN, "tooltip-text", _ ("Event to Compare"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (picker), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Event"), -1);
  g_signal_connect_object (picker, "notify::selected", G_CALLBACK (on_selected), document,
                           G_CONNECT_DEFAULT);
  dg_document_watch (document, "notify::loading", G_CALLBACK (update), picker);
  update (GTK_DROP_DOWN (picker), NULL, document);
  return picker;
}
