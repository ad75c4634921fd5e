#include "app/comparison/totals-side.h"

#include <glib/gi18n.h>

#include "app/comparison/request-title.h"
#include "model/plain-text.h"
#include "report/totals-text.h"

#define MAX_TOOLTIP_CHARS 400

struct _DgTotalsSide
{
  GtkBox parent_instance;

  GtkLabel *heading;
  GtkWidget *file;
  GtkLabel *name;
  GtkLabel *spread;
  GtkLabel *total;
};

G_DEFINE_FINAL_TYPE (DgTotalsSide, dg_totals_side, GTK_TYPE_BOX)

static char *
dup_tooltip (const DgProfile *profile)
{
  GString *text = g_string_new (NULL);
  g_autofree char *path =
      g_filename_display_name (profile->n_files > 0 ? profile->files[0].path : profile->title);
  const char *const lines[] = { path, profile->command, profile->creator };
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autofree char *line = dg_plain_text (lines[i], MAX_TOOLTIP_CHARS);
      if (line[0] != '\0')
        g_string_append_printf (text, "%s\n", line);
    }
  g_string_append (text, _ ("Click to open another profile on this side"));
  return g_string_free (text, FALSE);
}

void
dg_totals_side_show (DgTotalsSide *self, DgDocument *document, DgSide side)
{
  const DgDiff *diff = dg_document_get_diff (document);
  gtk_label_set_text (self->heading, dg_side_get_title (side));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->file), "s", dg_side_get_id (side));
  const DgRequest *request = dg_document_get_request (document);
  const DgProfile *profile = dg_comparison_get_profile (diff->comparison, side);
  const gboolean waiting = diff->comparison->single && dg_input_is_empty (&request->inputs[side]);
  gtk_widget_set_visible (GTK_WIDGET (self->total), !waiting);
  gtk_widget_set_visible (GTK_WIDGET (self->spread), !waiting);
  gtk_widget_set_css_classes (
      self->file, (const char *[]){ waiting ? "suggested-action" : "flat", "file", NULL });
  if (waiting)
    {
      gtk_label_set_text (self->name, _ ("Open a Profile to Compare…"));
      gtk_widget_set_tooltip_text (self->file, _ ("Or drop one on this half of the window"));
      return;
    }

  /* Both sides of an exported diff come from one file. */
  const gboolean is_export =
      !diff->comparison->single && (dg_input_is_empty (&request->inputs[DG_BEFORE]) ||
                                    dg_input_is_empty (&request->inputs[DG_AFTER]));
  g_autofree char *name = is_export ? dg_plain_text (profile->title, MAX_TOOLTIP_CHARS)
                                    : dg_request_dup_side_title (request, side);
  g_autofree char *tooltip = dup_tooltip (profile);
  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (self->file, tooltip);

  g_auto (DgTotalText) total =
      dg_total_text_of_side (diff->deltas, side, dg_document_get_text_style (document));
  gtk_label_set_text (self->total, total.compact);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->total), total.tooltip);
  gtk_label_set_text (self->spread, total.note != NULL ? total.note : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->spread), total.note);
}

static void
dg_totals_side_class_init (DgTotalsSideClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/totals-side.ui");
  gtk_widget_class_bind_template_child (widget_class, DgTotalsSide, heading);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsSide, file);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsSide, name);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsSide, spread);
  gtk_widget_class_bind_template_child (widget_class, DgTotalsSide, total);
}

static void
dg_totals_side_init (DgTotalsSide *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
