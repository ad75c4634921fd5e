#include "app/comparison/totals-strip.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "app/comparison/totals-side.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"

#define MAX_WARNING_CHARS 600

struct _DgTotalsStrip
{
  GtkBox parent_instance;
  DgDocument *document;

  GtkBox *before_slot;
  GtkBox *after_slot;
  GtkLabel *change;
  GtkWidget *warnings;
  AdwButtonContent *warnings_label;
  GtkLabel *warnings_text;
};

G_DEFINE_FINAL_TYPE (DgTotalsStrip, dg_totals_strip, GTK_TYPE_BOX)

static void
show_change (DgTotalsStrip *self, const DgDeltas *deltas)
{
  const DgTextStyle style = dg_document_get_text_style (self->document);
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  const DgCost delta = dg_deltas_get_total_delta (deltas);
  const DgCost margin = dg_deltas_get_total_margin (deltas);
  const gboolean is_noise = delta != 0 && dg_deltas_total_is_noise (deltas);

  g_autoptr (GString) text = g_string_new (dg_text_delta (delta, event, style).text);
  if (margin > 0)
    g_string_append_printf (text, " ± %s", dg_text_cost (margin, event, style).text);
  g_string_append_printf (
      text, "  %s",
      is_noise
          ? _ ("within the noise")
          : dg_text_change (deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total).text);
  if (deltas->compares_shares)
    g_string_assign (text, _ ("Shares only"));
  else if (delta == 0)
    g_string_assign (text, deltas->measure.normalise == DG_NORMALISE_TOTALS ? _ ("Made equal")
                                                                            : _ ("Same total"));

  g_autofree char *exact = g_strdup_printf (_ ("After minus Before: %s"),
                                            dg_text_delta (delta, NULL, DG_TEXT_EXACT).text);
  gtk_label_set_text (self->change, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->change), deltas->compares_shares ? NULL : exact);
  dg_style_set_direction (GTK_WIDGET (self->change),
                          is_noise || deltas->compares_shares ? 0 : delta);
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
  show_change (self, diff->deltas);
  show_warnings (self, &diff->comparison->warnings);
}

GtkWidget *
dg_totals_strip_new (DgDocument *document)
{
  DgTotalsStrip *self = g_object_new (DG_TYPE_TOTALS_STRIP, NULL);
  self->document = g_object_ref (document);
  gtk_box_append (self->before_slot, dg_totals_side_new (document, DG_BEFORE));
  gtk_box_append (self->after_slot, dg_totals_side_new (document, DG_AFTER));
  dg_document_follow_numbers (document, G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_totals_strip_dispose (GObject *object)
{
  DgTotalsStrip *self = DG_TOTALS_STRIP (object);
  G_OBJECT_CLASS (dg_totals_strip_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
dg_totals_strip_class_init (DgTotalsStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/totals-strip.ui");
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, before_slot);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, after_slot);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, change);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, warnings);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, warnings_label);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsStrip, warnings_text);
  G_OBJECT_CLASS (klass)->dispose = dg_totals_strip_dispose;
}

static void
dg_totals_strip_init (DgTotalsStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
