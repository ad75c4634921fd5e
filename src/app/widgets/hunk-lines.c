#include "app/widgets/hunk-lines.h"

#include "app/widgets/children.h"

void
dg_hunk_lines_fill (GtkBox *box, GStrv lines, gboolean wraps)
{
  dg_box_clear (box);
  gtk_widget_set_visible (GTK_WIDGET (box), lines[0] != NULL);
  for (GStrv line = lines; *line != NULL; line++)
    {
      /* The code is a label of its own, so that it wraps clear of the numbers. */
      g_auto (GStrv) parts = g_strsplit (*line, "│", 2);
      GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
      gtk_widget_set_direction (row, GTK_TEXT_DIR_LTR);
      gtk_widget_add_css_class (row, **line == '+' ? "added" : **line == '-' ? "removed" : "kept");
      gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, *line,
                                      -1);
      dg_box_add_label (row, parts[0], "margin");
      g_object_set (dg_box_add_label (row, parts[1], NULL), "hexpand", TRUE, "max-width-chars", 32,
                    "wrap", wraps, "wrap-mode", PANGO_WRAP_WORD_CHAR, "ellipsize",
                    wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
      gtk_box_append (box, row);
    }
}
