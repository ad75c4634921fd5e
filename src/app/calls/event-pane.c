#include "app/calls/event-pane.h"

#include <glib/gi18n.h>

#include "app/comparison/table/table-view.h"
#include "app/compat/shared-menu.h"

static void
on_activated (DgTableView *view, guint index)
{
  const DgComparison *comparison = dg_table_view_get_table (view)->deltas->comparison;
  if (index < comparison->n_events)
    gtk_widget_activate_action (GTK_WIDGET (view), "measure.event", "u", index);
}

static DgTableView *
add_view (GtkScrolledWindow *self, DgDocument *document)
{
  DgTableView *view = g_object_new (DG_TYPE_TABLE_VIEW, "menu-model",
                                    dg_shared_menu_get ("comparison/call_menu"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("All events"), -1);
  *dg_table_view_edit_query (view) =
      (DgTableQuery){ .kind = DG_TABLE_EVENTS, .row = DG_NO_ID, .sort.aspect = DG_ASPECT_AFTER };
  g_signal_connect (view, "row-activated", G_CALLBACK (on_activated), NULL);
  dg_table_view_follow_document (view, document);
  gtk_scrolled_window_set_child (self, GTK_WIDGET (view));
  return view;
}

static void
update (GtkScrolledWindow *self, GParamSpec *pspec G_GNUC_UNUSED, DgDocument *document)
{
  const DgDiff *diff = dg_document_get_diff (document);
  guint n_common = 0;
  for (guint32 i = 0; diff != NULL && i < diff->comparison->n_events; i++)
    n_common += dg_shared_event_is_common (&diff->comparison->events[i]);
  gtk_widget_set_visible (GTK_WIDGET (self), n_common > 1);
  if (n_common <= 1)
    {
      gtk_scrolled_window_set_child (self, NULL);
      return;
    }

  GtkWidget *child = gtk_scrolled_window_get_child (self);
  DgTableView *view = child != NULL ? DG_TABLE_VIEW (child) : add_view (self, document);
  const DgId row = dg_document_get_selection (document);
  const DgQuantity cost =
      dg_comparison_has_calls (diff->comparison) ? DG_QUANTITY_INCLUSIVE : DG_QUANTITY_SELF;
  dg_table_view_edit_query (view)->row = row;
  dg_table_view_set_columns (
      view, (DgColumnChoice){
                .quantities = 1U << DG_QUANTITY_NAME | 1U << DG_QUANTITY_TOTAL |
                              (row != DG_NO_ID ? 1U << cost : 0),
                .aspects = 1U << (diff->comparison->single ? DG_ASPECT_AFTER : DG_ASPECT_DELTA) });
}

GtkWidget *
dg_event_pane_new (DgDocument *document)
{
  GtkScrolledWindow *self =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "propagate-natural-height", TRUE, NULL);
  /* The document announces its selection with every new diff, too. */
  dg_document_watch (document, "notify::selection", G_CALLBACK (update), self);
  update (self, NULL, document);
  return GTK_WIDGET (self);
}
