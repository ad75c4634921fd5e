#include "app/comparison/totals-strip.h"

#include <glib/gi18n.h>

#include "app/comparison/totals-side.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/totals-text.h"

#define MAX_WARNING_CHARS 600

struct _DgTotalsStrip
{
  GtkBox parent_instance;
  DgDocument *document;

  DgTotalsSide *before;
  DgTotalsSide *after;
  GtkLabel *change;
  GtkWidget *warnings;
  AdwButtonContent *warnings_label;
  GtkLabel *warnings_text;
};

G_DEFINE_FINAL_TYPE (DgTotalsStrip, dg_totals_strip, GTK_TYPE_BOX)

static void
show_change (DgTotalsStrip *self, const DgDeltas *deltas)
{
  g_auto (DgTotalText) change =
      dg_total_text_of_change (deltas, dg_document_get_text_style (self->document));
  gtk_label_set_text (self->change, change.compact);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->change), change.tooltip);
  dg_style_set_direction (GTK_WIDGET (self->change), dg_tone_get_direction (change.tone));
}

static void
show_warnings (DgTotalsStrip *self, const DgWarnings *warnings)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < warnings->n_messages; i++)
    {
      g_autofree char *message = dg_plain_text (warnings->messages[i], MAX_WARNING_CHARS);
      g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", message);
    }
  g_autofree char *count = g_strdup_printf (
      ngettext ("%u Warning", "%u Warnings", warnings->n_messages), warnings->n_messages);
  adw_button_content_set_label (self->warnings_label, count);
  gtk_label_set_text (self->warnings_text, text->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->warnings), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  count, -1);
  gtk_widget_set_visible (self->warnings, warnings->n_messages > 0);
}

static void
update (DgTotalsStrip *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  if (diff == NULL)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->change), !diff->comparison->single);
  dg_totals_side_show (self->before, self->document, DG_BEFORE);
  dg_totals_side_show (self->after, self->document, DG_AFTER);
  show_change (self, diff->deltas);
  show_warnings (self, &diff->comparison->warnings);
}

GtkWidget *
dg_totals_strip_new (DgDocument *document)
{
  DgTotalsStrip *self = g_object_new (DG_TYPE_TOTALS_STRIP, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_document_follow_numbers (document, G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_totals_strip_class_init (DgTotalsStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (DG_TYPE_TOTALS_SIDE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/totals-strip.ui");
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, before);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, after);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, change);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, warnings);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, warnings_label);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, warnings_text);
}

static void
dg_totals_strip_init (DgTotalsStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
