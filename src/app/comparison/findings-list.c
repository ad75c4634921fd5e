#include "app/comparison/findings-list.h"

#include <glib/gi18n.h>

#include "app/widgets/children.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/findings/findings-text.h"
#include "report/prose.h"

#define N_LEADING 3
#define MAX_SUMMARY_CHARS 1000
#define TITLE_WIDTH_CHARS 32
#define N_ALIGNED 3
#define MOST_LINES 3

struct _DgFindingsList
{
  GtkBox parent_instance;
  DgDocument *document;
  /* Whether the current finding shows its lines of diff. */
  gboolean shows_hunk;

  GtkLabel *summary;
  GtkListBox *list;
  GtkToggleButton *more;
  GtkLabel *remainder;
};

G_DEFINE_FINAL_TYPE (DgFindingsList, dg_findings_list, GTK_TYPE_BOX)

static GtkWidget *
add_label (GtkWidget *box, const char *text, float xalign, const char *css_class)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", xalign, "yalign", 0.0, NULL);
  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static void
on_expanded (DgFindingsList *self, GParamSpec *pspec G_GNUC_UNUSED, GtkExpander *expander)
{
  self->shows_hunk = gtk_expander_get_expanded (expander);
}

GtkWidget *
dg_finding_evidence_new (const DgFindingText *text)
{
  g_autofree char *words = text->place != NULL ? g_strjoin (": ", text->place, text->evidence, NULL)
                                               : g_strdup (text->evidence);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", words, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (label, "evidence");
  if (text->hunk[0] == NULL)
    return label;

  GtkWidget *lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (lines, "hunk");
  for (GStrv line = text->hunk; *line != NULL; line++)
    g_object_set (add_label (lines, *line, 0,
                             **line == '+'   ? "added"
                             : **line == '-' ? "removed"
                                             : "dim-label"),
                  "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", TITLE_WIDTH_CHARS, NULL);
  return g_object_new (GTK_TYPE_EXPANDER, "label-widget", label, "child", lines, NULL);
}

static GtkWidget *
create_row (DgFindingsList *self, const DgDeltas *deltas, const DgFindingText *text,
            GtkSizeGroup *const columns[N_ALIGNED])
{
  const DgFinding *finding = text->finding;
  const DgText delta =
      dg_text_cost_delta (deltas, finding->delta, dg_document_get_text_style (self->document));

  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  dg_style_set_direction (add_label (box, finding->delta > 0 ? "▲" : "▼", 0, NULL), finding->delta);
  GtkWidget *aligned[N_ALIGNED];
  aligned[0] = add_label (box, text->title, 0, "strong");
  aligned[1] = add_label (box, delta.text, 1, "strong");
  aligned[2] = add_label (box, text->share.text, 1, "dim-label");
  g_object_set (aligned[0], "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                TITLE_WIDTH_CHARS, "width-chars",
                (int) MIN (g_utf8_strlen (text->title, -1), TITLE_WIDTH_CHARS / 2), NULL);
  dg_style_set_direction (aligned[1], finding->delta);
  gtk_widget_set_tooltip_text (aligned[1],
                               dg_text_cost_delta (deltas, finding->delta, DG_TEXT_EXACT).text);
  gtk_widget_set_tooltip_text (aligned[2], _ ("Its share of the net change"));
  for (guint i = 0; i < N_ALIGNED; i++)
    gtk_size_group_add_widget (columns[i], aligned[i]);

  /* A small natural width leaves the title its room, and the sentence then takes the rest. */
  GtkWidget *words = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  g_object_set (add_label (words, text->detail, 0, NULL), "hexpand", TRUE, "max-width-chars",
                TITLE_WIDTH_CHARS, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text", text->text,
                NULL);
  GtkWidget *evidence = dg_finding_evidence_new (text);
  if (GTK_IS_EXPANDER (evidence))
    g_signal_connect_swapped (evidence, "notify::expanded", G_CALLBACK (on_expanded), self);
  gtk_box_append (GTK_BOX (words), evidence);
  gtk_box_append (GTK_BOX (box), words);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text->text,
                                  -1);
  return row;
}

/* The selected function's finding stands out, and its sentence may wrap. One finding shows its
 * evidence: that one, or else the first. */
static void
mark_selection (DgFindingsList *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  const DgId selection = dg_document_get_selection (self->document);
  GtkListBoxRow *row = NULL;
  int open = 0;
  for (int i = 0; gtk_list_box_get_row_at_index (self->list, i) != NULL && open == 0; i++)
    open = dg_findings_get (diff->findings, i)->row == selection ? i : 0;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    {
      const gboolean is_current = dg_findings_get (diff->findings, i)->row == selection;
      GtkWidget *words = gtk_widget_get_last_child (gtk_list_box_row_get_child (row));
      GtkWidget *evidence = gtk_widget_get_last_child (words);
      /* The first sentence is the answer, so it always has room. */
      const gboolean wraps = i == 0 || is_current;
      g_object_set (gtk_widget_get_first_child (words), "wrap", wraps, "lines",
                    wraps ? MOST_LINES : -1, NULL);
      gtk_widget_set_visible (evidence, i == open);
      if (GTK_IS_EXPANDER (evidence))
        gtk_expander_set_expanded (GTK_EXPANDER (evidence), self->shows_hunk);
      if (is_current)
        gtk_widget_add_css_class (GTK_WIDGET (row), "current");
      else
        gtk_widget_remove_css_class (GTK_WIDGET (row), "current");
    }
}

static void
show_footer (DgFindingsList *self, const DgDiff *diff)
{
  const DgFindings *findings = diff->findings;
  const guint32 n_more = findings->items->len - MIN (findings->items->len, N_LEADING);
  g_autofree char *more = g_strdup_printf (ngettext ("%u More", "%u More", n_more), n_more);
  g_autofree char *remainder = g_strdup_printf (
      _ ("Remainder %s"), dg_text_cost_delta (diff->deltas, findings->remainder,
                                              dg_document_get_text_style (self->document))
                              .text);
  gtk_button_set_label (GTK_BUTTON (self->more),
                        gtk_toggle_button_get_active (self->more) ? _ ("Fewer") : more);
  gtk_widget_set_visible (GTK_WIDGET (self->more), n_more > 0);
  gtk_label_set_text (self->remainder, remainder);
  gtk_widget_set_visible (GTK_WIDGET (self->remainder),
                          findings->items->len > 0 && findings->remainder != 0);
}

static void
show_summary (DgFindingsList *self, const DgFindingsText *findings)
{
  g_autoptr (GString) text = g_string_new (findings->summary);
  if (findings->summary == NULL && findings->n_items == 0)
    g_string_assign (text, _ ("No findings: no change stands out."));
  if (findings->notice != NULL)
    dg_prose_add_sentence (text, "%s", findings->notice);
  g_autofree char *summary = dg_plain_text (text->str, MAX_SUMMARY_CHARS);
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (GTK_WIDGET (self->summary), text->len > 0);
}

static void
rebuild (DgFindingsList *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  dg_list_box_clear (self->list);
  gtk_widget_set_visible (GTK_WIDGET (self), diff != NULL && !diff->comparison->single);
  if (diff == NULL)
    return;

  g_autoptr (DgFindingsText) findings =
      dg_findings_text_new (diff, dg_document_get_text_style (self->document));
  const gboolean shows_all =
      gtk_toggle_button_get_active (self->more) && findings->n_items > N_LEADING;
  GtkSizeGroup *columns[N_ALIGNED];
  for (guint i = 0; i < N_ALIGNED; i++)
    columns[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  for (guint32 i = 0; i < findings->n_items && (shows_all || i < N_LEADING); i++)
    gtk_list_box_append (self->list, create_row (self, diff->deltas, &findings->items[i], columns));
  for (guint i = 0; i < N_ALIGNED; i++)
    g_object_unref (columns[i]);

  gtk_widget_set_visible (GTK_WIDGET (self->list), findings->n_items > 0);
  show_summary (self, findings);
  show_footer (self, diff);
  mark_selection (self);
}

static void
on_row_activated (DgFindingsList *self, GtkListBoxRow *row)
{
  dg_document_show_finding (self->document, gtk_list_box_row_get_index (row));
}

GtkWidget *
dg_findings_list_new (DgDocument *document)
{
  DgFindingsList *self = g_object_new (DG_TYPE_FINDINGS_LIST, NULL);
  self->document = g_object_ref (document);
  dg_document_follow_numbers (document, G_CALLBACK (rebuild), self);
  dg_document_watch (document, "findings-refined", G_CALLBACK (rebuild), self);
  dg_document_watch (document, "notify::selection", G_CALLBACK (mark_selection), self);
  rebuild (self);
  return GTK_WIDGET (self);
}

static void
dg_findings_list_dispose (GObject *object)
{
  DgFindingsList *self = DG_FINDINGS_LIST (object);
  G_OBJECT_CLASS (dg_findings_list_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
dg_findings_list_class_init (DgFindingsListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/findings-list.ui");
  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, summary);

  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, list);
  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, more);
  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, remainder);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, rebuild);
  G_OBJECT_CLASS (klass)->dispose = dg_findings_list_dispose;
}

static void
dg_findings_list_init (DgFindingsList *self)
{
  self->shows_hunk = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
}
