#include "app/comparison/totals.h"

#include <glib/gi18n.h>

#include "app/comparison/request-title.h"
#include "app/compat/shared-menu.h"
#include "app/widgets/children.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/notes.h"
#include "report/totals-text.h"

#define MAX_TEXT_CHARS 600

struct _DgTotals
{
  GtkBox parent_instance;
  DgDocument *document;

  GtkLabel *change;
  GtkWidget *swap;
  GtkMenuButton *options;
  GtkGrid *sides;
  GtkWidget *compare;
  GtkLabel *noise;
  GtkWidget *warnings;
  AdwButtonContent *warnings_label;
  GtkLabel *warnings_text;
};

G_DEFINE_FINAL_TYPE (DgTotals, dg_totals, GTK_TYPE_BOX)

static char *
dup_tooltip (const DgProfile *profile)
{
  GString *text = g_string_new (NULL);
  g_autofree char *path =
      g_filename_display_name (profile->n_files > 0 ? profile->files[0].path : profile->title);
  const char *const lines[] = { path, profile->command, profile->creator };
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autofree char *line = dg_plain_text (lines[i], MAX_TEXT_CHARS);
      if (line[0] != '\0')
        g_string_append_printf (text, "%s\n", line);
    }
  g_string_append (text, _ ("Click to open another profile on this side"));
  return g_string_free (text, FALSE);
}

/* A line of its title, its file and its total. For one profile alone, the headline has the total.
 */
static void
add_side (DgTotals *self, const DgDiff *diff, DgSide side)
{
  const DgRequest *request = dg_document_get_request (self->document);
  const DgProfile *profile = dg_comparison_get_profile (diff->comparison, side);
  /* Both sides of an exported diff come from one file. */
  const gboolean is_export =
      !diff->comparison->single && (dg_input_is_empty (&request->inputs[DG_BEFORE]) ||
                                    dg_input_is_empty (&request->inputs[DG_AFTER]));
  g_autofree char *name = is_export ? dg_plain_text (profile->title, MAX_TEXT_CHARS)
                                    : dg_request_dup_side_title (request, side);
  g_autofree char *tooltip = dup_tooltip (profile);
  g_auto (DgTotalText) total =
      dg_total_text_of_side (diff->deltas, side, dg_document_get_text_style (self->document));
  const int line = 2 * (int) side;

  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_grid_attach (self->sides,
                   g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "hexpand",
                                 TRUE, "tooltip-text", tooltip, "action-target",
                                 g_variant_new_string (dg_side_get_id (side)), "action-name",
                                 "win.open-side", NULL),
                   1, line, 1, 1);
  GtkWidget *title =
      dg_label_new (diff->comparison->single ? _ ("Profile") : total.label, "dim-label");
  gtk_widget_set_valign (title, GTK_ALIGN_CENTER);
  gtk_grid_attach (self->sides, title, 0, line, 1, 1);
  g_autofree char *words = dg_plain_text (total.note != NULL         ? total.note
                                          : diff->comparison->single ? profile->command
                                                                     : "",
                                          DG_QUOTED_CHARS);
  if (words[0] != '\0')
    {
      GtkWidget *note = dg_label_new (words, "note caption dim-label");
      g_object_set (note, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
      gtk_grid_attach (self->sides, note, 1, line + 1, 2, 1);
    }
  GtkWidget *amount =
      diff->comparison->single ? GTK_WIDGET (self->change) : dg_label_new (NULL, "strong numeric");
  g_object_set (amount, "label", total.compact, "tooltip-text", total.tooltip, "valign",
                GTK_ALIGN_CENTER, "xalign", diff->comparison->single ? 0.0 : 1.0, NULL);
  if (!diff->comparison->single)
    gtk_grid_attach (self->sides, amount, 2, line, 1, 1);
}

static void
show_warnings (DgTotals *self, const DgWarnings *warnings)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < warnings->n_messages; i++)
    {
      g_autofree char *message = dg_plain_text (warnings->messages[i], MAX_TEXT_CHARS);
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
update (DgTotals *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  if (diff == NULL)
    return;
  const gboolean single = diff->comparison->single;
  g_auto (DgTotalText) change =
      dg_total_text_of_change (diff->deltas, dg_document_get_text_style (self->document));
  g_object_set (self->change, "label", change.compact, "tooltip-text", change.tooltip, NULL);
  dg_style_set_direction (GTK_WIDGET (self->change),
                          single ? 0 : dg_tone_get_direction (change.tone));

  while (gtk_widget_get_first_child (GTK_WIDGET (self->sides)) != NULL)
    gtk_grid_remove (self->sides, gtk_widget_get_first_child (GTK_WIDGET (self->sides)));
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (single && dg_input_is_empty (&dg_document_get_request (self->document)->inputs[side]))
      gtk_actionable_set_action_target (GTK_ACTIONABLE (self->compare), "s", dg_side_get_id (side));
    else
      add_side (self, diff, side);
  gtk_widget_set_visible (self->compare, single);
  gtk_widget_set_visible (self->swap, !single);

  g_autofree char *noise = single ? NULL : dg_deltas_describe_noise (diff->deltas);
  g_object_set (self->noise, "label", noise, "visible", noise != NULL, NULL);
  show_warnings (self, &diff->comparison->warnings);
}

GtkWidget *
dg_totals_new (DgDocument *document)
{
  DgTotals *self = g_object_new (DG_TYPE_TOTALS, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_document_follow_numbers (document, G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_totals_class_init (DgTotalsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/comparison/totals.ui");
  gtk_widget_class_bind_template_child (widget_class, DgTotals, swap);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, options);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, sides);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, compare);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, noise);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, change);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, warnings);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, warnings_label);
  gtk_widget_class_bind_template_child (widget_class, DgTotals, warnings_text);
}

static void
dg_totals_init (DgTotals *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  dg_shared_menu_attach (self->options, "comparison/options_menu");
}
