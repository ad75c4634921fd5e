/* Empties the containers whose children are made anew for each change. */
#pragma once

#include <gtk/gtk.h>

void dg_box_clear (GtkBox *box);
void dg_list_box_clear (GtkListBox *list);
