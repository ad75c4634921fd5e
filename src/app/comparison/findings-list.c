#include "app/comparison/findings-list.h"

#include <glib/gi18n.h>

#include "app/widgets/children.h"
#include "app/widgets/name-label.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/findings/findings-text.h"

#define MAX_SUMMARY_CHARS 1000

struct _DgFindingsList
{
  AdwBin parent_instance;
  DgDocument *document;
  gboolean following;

  GtkLabel *summary;
  GtkWidget *scroller;
  GtkListBox *list;
  GtkLabel *remainder;
};

G_DEFINE_FINAL_TYPE (DgFindingsList, dg_findings_list, ADW_TYPE_BIN)

static GtkWidget *
create_row (const DgDeltas *deltas, const DgFindingText *text, DgTextStyle style)
{
  const DgCost delta = text->finding->delta;
  g_autofree char *place = dg_location_is_edit (text->finding->location)
                               /* Translators: a file and a line, such as "main.c:48". */
                               ? g_strdup_printf (_ ("%s, edited"), text->place)
                               : g_strdup (text->place != NULL ? text->place : text->evidence);
  GtkWidget *mark = dg_label_new (delta > 0 ? "▲" : "▼", NULL);
  GtkWidget *const words[] = { g_object_new (DG_TYPE_NAME_LABEL, "hexpand", TRUE, NULL),
                               dg_label_new (place, "caption dim-label") };
  GtkWidget *const numbers[] = { dg_label_new (dg_text_cost_delta (deltas, delta, style).text,
                                               "strong numeric"),
                                 dg_label_new (text->share.text, "caption dim-label numeric") };
  dg_name_label_set_name (DG_NAME_LABEL (words[0]), text->title);
  gtk_widget_add_css_class (words[0], "strong");
  gtk_label_set_ellipsize (GTK_LABEL (words[1]), PANGO_ELLIPSIZE_START);
  dg_style_set_direction (mark, delta);
  dg_style_set_direction (numbers[0], delta);
  gtk_widget_set_tooltip_text (numbers[0], dg_text_cost_delta (deltas, delta, DG_TEXT_EXACT).text);
  gtk_widget_set_tooltip_text (numbers[1], _ ("Its share of the net change"));

  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 9, NULL);
  gtk_grid_attach (grid, mark, 0, 0, 1, 1);
  for (int line = 0; line < 2; line++)
    {
      gtk_widget_set_halign (numbers[line], GTK_ALIGN_END);
      gtk_grid_attach (grid, words[line], 1, line, 1, 1);
      gtk_grid_attach (grid, numbers[line], 2, line, 1, 1);
    }
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "tooltip-text", text->text, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, text->text,
                                  -1);
  return row;
}

static void
follow_finding (DgFindingsList *self)
{
  self->following = TRUE;
  gtk_list_box_select_row (
      self->list,
      gtk_list_box_get_row_at_index (self->list, (int) dg_document_get_finding (self->document)));
  self->following = FALSE;
}

static void
rebuild (DgFindingsList *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  const DgTextStyle style = dg_document_get_text_style (self->document);
  dg_list_box_clear (self->list);
  gtk_widget_set_visible (GTK_WIDGET (self), diff != NULL && !diff->comparison->single);
  if (diff == NULL)
    return;

  g_autoptr (DgFindingsText) findings = dg_findings_text_new (diff, style);
  for (guint32 i = 0; i < findings->n_items; i++)
    gtk_list_box_append (self->list, create_row (diff->deltas, &findings->items[i], style));
  g_autofree char *summary = dg_plain_text (
      findings->summary != NULL ? findings->summary : _ ("No findings: no change stands out."),
      MAX_SUMMARY_CHARS);
  g_object_set (self->summary, "label", summary, "tooltip-text", summary, NULL);
  gtk_label_set_text (self->remainder, findings->remainder);
  gtk_widget_set_visible (GTK_WIDGET (self->summary),
                          findings->summary != NULL || findings->n_items == 0);
  gtk_widget_set_visible (self->scroller, findings->n_items > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->remainder), findings->remainder != NULL);
  follow_finding (self);
}

static void
on_row_chosen (DgFindingsList *self, GtkListBoxRow *row)
{
  if (row != NULL && !self->following)
    dg_document_show_finding (self->document, gtk_list_box_row_get_index (row));
}

GtkWidget *
dg_findings_list_new (DgDocument *document)
{
  DgFindingsList *self = g_object_new (DG_TYPE_FINDINGS_LIST, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_document_follow_numbers (document, G_CALLBACK (rebuild), self);
  dg_document_watch (document, "findings-refined", G_CALLBACK (rebuild), self);
  dg_document_watch (document, "finding-changed", G_CALLBACK (follow_finding), self);
  rebuild (self);
  return GTK_WIDGET (self);
}

static void
dg_findings_list_class_init (DgFindingsListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/findings-list.ui");
  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, summary);
  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, scroller);
  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, list);
  gtk_widget_class_bind_template_child (widget_class, DgFindingsList, remainder);
  gtk_widget_class_bind_template_callback (widget_class, on_row_chosen);
}

static void
dg_findings_list_init (DgFindingsList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
