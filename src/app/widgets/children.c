#include "app/widgets/children.h"

void
dg_box_clear (GtkBox *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL;)
    gtk_box_remove (box, child);
}

void
dg_list_box_clear (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

GtkWidget *
dg_label_new (const char *text, const char *classes)
{
  g_auto (GStrv) names = g_strsplit (classes != NULL ? classes : "", " ", -1);
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "css-classes",
                       names, NULL);
}

GtkWidget *
dg_box_add_label (GtkWidget *box, const char *text, const char *classes)
{
  GtkWidget *label = dg_label_new (text, classes);
  gtk_box_append (GTK_BOX (box), label);
  return label;
}
