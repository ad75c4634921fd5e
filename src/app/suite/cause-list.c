#include "app/suite/cause-list.h"

#include "app/widgets/children.h"
#include "app/widgets/hunk-lines.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/suite/suite-text.h"

/* Rows are widgets. Smaller causes are still among the findings of their benchmarks. */
#define MOST_CAUSES 50U
#define MOST_NAMES 12U
#define NAME_CHARS 32

/* Where a finding is and what it rests on. With an edit, it opens to show its lines. */
static GtkWidget *
create_evidence (const DgFindingText *text, gboolean is_open)
{
  g_autofree char *words = text->place != NULL ? g_strjoin (": ", text->place, text->evidence, NULL)
                                               : g_strdup (text->evidence);
  GtkWidget *label = dg_label_new (words, "evidence");
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  if (text->hunk[0] == NULL)
    return label;
  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (lines, "hunk");
  dg_hunk_lines_fill (GTK_BOX (lines), text->hunk, FALSE);
  return g_object_new (GTK_TYPE_EXPANDER, "label-widget", label, "child", lines, "expanded",
                       is_open, NULL);
}

static GtkWidget *
create_amount (const DgSuite *suite, const DgSuiteCause *cause)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  for (int direction = 1; direction >= -1; direction -= 2)
    {
      g_autofree char *part = dg_suite_cause_describe_part (suite, cause, direction);
      if (part != NULL)
        dg_style_set_direction (dg_box_add_label (box, part, "strong"), direction);
    }
  return box;
}

static GtkWidget *
create_row (const DgSuite *suite, const DgSuiteCause *cause, gboolean is_open, GtkSizeGroup *names,
            GtkSizeGroup *sizes)
{
  g_autofree char *name = dg_plain_text (cause->name, DG_QUOTED_CHARS);
  g_autofree char *effects = dg_suite_cause_list_effects (suite, cause, MOST_NAMES);
  g_autofree char *detail = dg_suite_cause_describe (cause);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  dg_style_set_direction (dg_box_add_label (box, dg_suite_cause_get_mark (cause), NULL),
                          dg_suite_cause_get_direction (cause));
  GtkWidget *title = dg_box_add_label (box, name, "strong");
  g_object_set (title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", NAME_CHARS, NULL);
  gtk_size_group_add_widget (names, title);
  GtkWidget *amount = create_amount (suite, cause);
  gtk_box_append (GTK_BOX (box), amount);
  gtk_size_group_add_widget (sizes, amount);

  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   2, "hexpand", TRUE, NULL);
  const char *const lines[] = { effects, detail };
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    g_object_set (dg_box_add_label (words, lines[i], i > 0 ? "evidence" : NULL), "ellipsize",
                  PANGO_ELLIPSIZE_END, "max-width-chars", NAME_CHARS, "tooltip-text", lines[i],
                  NULL);
  gtk_box_append (GTK_BOX (words),
                  create_evidence (dg_suite_cause_get_effect (cause, 0)->finding, is_open));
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
