#include "app/compat/column-view.h"

#define SORT_KEY "dg-sort-key"

/* The view's sorter asks the primary column first, and stops at an answer that is not "equal". */
static int
leave_key (gconstpointer first, gconstpointer second, gpointer key)
{
  g_object_set_data ((GObject *) first, SORT_KEY, key);
  g_object_set_data ((GObject *) second, SORT_KEY, key);
  return -1;
}

void
dg_column_set_sort_key (GtkColumnViewColumn *column, guint key)
{
  g_autoptr (GtkCustomSorter) sorter =
      gtk_custom_sorter_new (leave_key, GUINT_TO_POINTER (key), NULL);
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
}

gboolean
dg_column_view_get_sort (GtkColumnView *view, guint *key, gboolean *descending)
{
  g_autoptr (GObject) first = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) second = g_object_new (G_TYPE_OBJECT, NULL);
  const GtkOrdering order = gtk_sorter_compare (gtk_column_view_get_sorter (view), first, second);
  *key = GPOINTER_TO_UINT (g_object_get_data (first, SORT_KEY));
  *descending = order == GTK_ORDERING_LARGER;
  return order != GTK_ORDERING_EQUAL;
}

void
dg_column_view_align_title (GtkColumnView *view, guint index)
{
  GtkWidget *title = gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (view)));
  for (guint i = 0; i < index && title != NULL; i++)
    title = gtk_widget_get_next_sibling (title);
  GtkWidget *content = title != NULL ? gtk_widget_get_first_child (title) : NULL;
  if (content == NULL)
    return;
  /* The arrow goes first, so that the text ends where the numbers do. */
  gtk_widget_set_halign (content, GTK_ALIGN_END);
  if (GTK_IS_BOX (content))
    gtk_box_reorder_child_after (GTK_BOX (content), gtk_widget_get_last_child (content), NULL);
}

void
dg_column_view_scroll_to (GtkColumnView *view, guint position)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (view)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LIST_VIEW (child))
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", position);
}
