/* For containers whose children are made anew for each change. */
#pragma once

#include <gtk/gtk.h>

void dg_box_clear (GtkBox *box);
void dg_list_box_clear (GtkListBox *list);

/* Appends plain text that starts at the left. @classes has spaces between them, or is NULL. */
GtkWidget *dg_box_add_label (GtkWidget *box, const char *text, const char *classes);
GtkWidget *dg_label_new (const char *text, const char *classes);
