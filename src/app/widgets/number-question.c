#include "app/widgets/number-question.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/compat/message.h"

typedef struct
{
  DgNumbersFunc func;
  guint n_fields;
  double numbers[];
} Answer;

static void
on_changed (GtkEditable *changed, Answer *answer)
{
  GtkWidget *grid = gtk_widget_get_parent (GTK_WIDGET (changed));
  gboolean valid = TRUE;
  for (guint i = 0; i < answer->n_fields; i++)
    {
      GtkWidget *entry = gtk_grid_get_child_at (GTK_GRID (grid), 1, (int) i);
      char *end = NULL;
      /* This takes a decimal point as well as the locale's own mark. */
      answer->numbers[i] = g_strtod (gtk_editable_get_text (GTK_EDITABLE (entry)), &end);
      const gboolean is_number =
          *end == '\0' && isnormal (answer->numbers[i]) && answer->numbers[i] > 0;
      if (is_number)
        gtk_widget_remove_css_class (entry, "error");
      else
        gtk_widget_add_css_class (entry, "error");
      valid = valid && is_number;
    }
  dg_question_set_acceptable (grid, valid);
}

static void
on_accepted (GtkWidget *owner, GtkWidget *extra G_GNUC_UNUSED, gpointer data)
{
  const Answer *answer = data;
  answer->func (owner, answer->numbers);
}

void
dg_ask_numbers (GtkWidget *owner, const char *heading, const char *body,
                const DgNumberField *fields, guint n_fields, DgNumbersFunc func)
{
  Answer *answer = g_malloc (sizeof (Answer) + n_fields * sizeof (double));
  answer->func = func;
  answer->n_fields = n_fields;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  for (guint i = 0; i < n_fields; i++)
    {
      g_autofree char *text = g_strdup_printf ("%.15g", fields[i].value);
      GtkWidget *entry =
          g_object_new (GTK_TYPE_ENTRY, "text", text, "hexpand", TRUE, "activates-default", TRUE,
                        "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
      answer->numbers[i] = fields[i].value;
      gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      fields[i].label, -1);
      gtk_grid_attach (grid,
                       g_object_new (GTK_TYPE_LABEL, "label", fields[i].label, "xalign", 1.0, NULL),
                       0, (int) i, 1, 1);
      gtk_grid_attach (grid, entry, 1, (int) i, 1, 1);
      g_signal_connect (entry, "changed", G_CALLBACK (on_changed), answer);
    }
  const DgQuestion question = { heading, body, _ ("_Apply"), FALSE, GTK_WIDGET (grid) };
  dg_ask (owner, &question, on_accepted, answer, g_free);
}
