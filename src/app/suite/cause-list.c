#include "app/suite/cause-list.h"

#include "app/comparison/findings-list.h"
#include "app/widgets/children.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/suite/suite-text.h"

/* Rows are widgets. Smaller causes are still among the findings of their benchmarks. */
#define MOST_CAUSES 50U
#define MOST_NAMES 12U
#define NAME_CHARS 32

static GtkWidget *
add_label (GtkWidget *box, const char *text, const char *css_class)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, NULL);
  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static GtkWidget *
create_row (const DgSuite *suite, const DgSuiteCause *cause, gboolean is_open, GtkSizeGroup *names,
            GtkSizeGroup *sizes)
{
  g_autofree char *name = dg_plain_text (cause->name, DG_QUOTED_CHARS);
  g_autofree char *size = dg_suite_cause_describe_size (suite, cause);
  g_autofree char *effects = dg_suite_cause_list_effects (cause, MOST_NAMES);
  g_autofree char *detail = dg_suite_cause_describe (cause);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  dg_style_set_direction (add_label (box, cause->delta > 0 ? "▲" : "▼", NULL), cause->delta);
  GtkWidget *title = add_label (box, name, "strong");
  g_object_set (title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", NAME_CHARS, NULL);
  gtk_size_group_add_widget (names, title);
  GtkWidget *amount = add_label (box, size, "strong");
  dg_style_set_direction (amount, cause->delta);
  gtk_size_group_add_widget (sizes, amount);

  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   2, "hexpand", TRUE, NULL);
  const char *const lines[] = { effects, detail };
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    g_object_set (add_label (words, lines[i], i > 0 ? "evidence" : NULL), "ellipsize",
                  PANGO_ELLIPSIZE_END, "max-width-chars", NAME_CHARS, "tooltip-text", lines[i],
                  NULL);
  GtkWidget *evidence = dg_finding_evidence_new (dg_suite_cause_get_effect (cause, 0)->finding);
  if (GTK_IS_EXPANDER (evidence))
    gtk_expander_set_expanded (GTK_EXPANDER (evidence), is_open);
  gtk_box_append (GTK_BOX (words), evidence);
  gtk_box_append (GTK_BOX (box), words);
  return box;
}

void
dg_cause_list_fill (GtkListBox *list, const DgSuite *suite)
{
  g_autoptr (GtkSizeGroup) names = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr (GtkSizeGroup) sizes = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  dg_list_box_clear (list);
  for (guint i = 0; i < MIN (suite->causes->len, MOST_CAUSES); i++)
    gtk_list_box_append (list, create_row (suite, suite->causes->pdata[i], i == 0, names, sizes));
}
