#include "app/compat/deferred-scrolling.h"

/* It lives as long as the child's adjustment. */
typedef struct
{
  GtkAdjustment *of_child;
  GtkAdjustment *of_window;
  guint copy_source;
  gulong scrolled_handler;
} Link;

static void
free_link (gpointer data)
{
  Link *link = data;
  g_clear_handle_id (&link->copy_source, g_source_remove);
  g_signal_handler_disconnect (link->of_window, link->scrolled_handler);
  g_object_unref (link->of_window);
  g_free (link);
}

static gboolean
copy_to_window (gpointer data)
{
  Link *link = data;
  GtkAdjustment *from = link->of_child;
  link->copy_source = 0;
  g_signal_handler_block (link->of_window, link->scrolled_handler);
  gtk_adjustment_configure (
      link->of_window, gtk_adjustment_get_value (from), gtk_adjustment_get_lower (from),
      gtk_adjustment_get_upper (from), gtk_adjustment_get_step_increment (from),
      gtk_adjustment_get_page_increment (from), gtk_adjustment_get_page_size (from));
  g_signal_handler_unblock (link->of_window, link->scrolled_handler);
  return G_SOURCE_REMOVE;
}

static void
on_child_changed (Link *link)
{
  if (link->copy_source == 0)
    link->copy_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, copy_to_window, link, NULL);
}

static void
on_child_scrolled (Link *link)
{
  /* An echo would stop the window's own animations. */
  if (gtk_adjustment_get_value (link->of_child) != gtk_adjustment_get_value (link->of_window))
    on_child_changed (link);
}

static void
on_window_scrolled (Link *link)
{
  gtk_adjustment_set_value (link->of_child, gtk_adjustment_get_value (link->of_window));
}

static GtkAdjustment *
create_linked (GtkAdjustment *of_window)
{
  Link *link = g_new0 (Link, 1);
  link->of_window = g_object_ref (of_window);
  link->of_child = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  link->scrolled_handler =
      g_signal_connect_swapped (of_window, "value-changed", G_CALLBACK (on_window_scrolled), link);
  g_signal_connect_swapped (link->of_child, "changed", G_CALLBACK (on_child_changed), link);
  g_signal_connect_swapped (link->of_child, "value-changed", G_CALLBACK (on_child_scrolled), link);
  g_object_set_data_full (G_OBJECT (link->of_child), "dg-scroll-link", link, free_link);
  return link->of_child;
}

void
dg_defer_scroll_bars (GtkScrollable *child)
{
  gtk_scrollable_set_hadjustment (child, create_linked (gtk_scrollable_get_hadjustment (child)));
  gtk_scrollable_set_vadjustment (child, create_linked (gtk_scrollable_get_vadjustment (child)));
}
