#include "app/widgets/folding-bar.h"

/* That of .pane-bar, at both ends. */
#define PADDING 12

static gboolean
fit (GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  GtkScrolledWindow *holder = GTK_SCROLLED_WINDOW (widget);
  GtkWidget *bar = gtk_viewport_get_child (GTK_VIEWPORT (gtk_scrolled_window_get_child (holder)));
  const int spacing = gtk_box_get_spacing (GTK_BOX (bar));
  int needed = PADDING - spacing;
  for (GtkWidget *part = gtk_widget_get_first_child (bar); part != NULL;
       part = gtk_widget_get_next_sibling (part))
    {
      int least, natural;
      gtk_widget_measure (part, GTK_ORIENTATION_HORIZONTAL, -1, &least, &natural, NULL, NULL);
      /* The first part shrinks only once it has a line to itself. */
      needed += (part == gtk_widget_get_first_child (bar) ? natural : least) + spacing;
    }
  const double room = gtk_adjustment_get_page_size (gtk_scrolled_window_get_hadjustment (holder));
  if (room > 0)
    gtk_orientable_set_orientation (GTK_ORIENTABLE (bar), needed <= room
                                                              ? GTK_ORIENTATION_HORIZONTAL
                                                              : GTK_ORIENTATION_VERTICAL);
  return G_SOURCE_REMOVE;
}

/* In the next frame, because a layout must not change while it is being allocated. */
void
dg_folding_bar_refit (GtkScrolledWindow *holder)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (holder)))
    gtk_widget_add_tick_callback (GTK_WIDGET (holder), fit, NULL, NULL);
}

void
dg_folding_bar_attach (GtkScrolledWindow *holder)
{
  gtk_scrolled_window_set_policy (holder, GTK_POLICY_EXTERNAL, GTK_POLICY_NEVER);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (holder), "changed",
                           G_CALLBACK (dg_folding_bar_refit), holder, G_CONNECT_SWAPPED);
}
