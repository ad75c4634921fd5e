#include "app/comparison/notices.h"

#include <glib/gi18n.h>

#include "app/widgets/children.h"
#include "model/plain-text.h"
#include "report/notes.h"

#define MAX_NOTICE_CHARS 600

/* @label and @action are those of a button, or NULL. */
static void
add_notice (GtkBox *self, const char *css_class, const char *text, const char *label,
            const char *action)
{
  g_autofree char *plain = dg_plain_text (text, MAX_NOTICE_CHARS);
  GtkWidget *notice = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_widget_add_css_class (notice, "notice");
  gtk_widget_add_css_class (notice, css_class);
  gtk_box_append (GTK_BOX (notice),
                  g_object_new (GTK_TYPE_LABEL, "label", plain, "tooltip-text", plain, "xalign",
                                0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  if (action != NULL)
    {
      GtkWidget *button = gtk_button_new_with_label (label);
      gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
      gtk_box_append (GTK_BOX (notice), button);
    }
  gtk_box_append (self, notice);
}

static void
add_damage (GtkBox *self, const DgProfile *profile)
{
  if (!profile->damaged)
    return;
  g_autofree char *text = g_strdup_printf (
      _ ("%s is damaged, so its costs may be incomplete. The warnings say how."), profile->title);
  add_notice (self, "alarming", text, NULL, NULL);
}

static void
update (GtkBox *self, GParamSpec *pspec G_GNUC_UNUSED, DgDocument *document)
{
  const DgDiff *diff = dg_document_get_diff (document);
  dg_box_clear (self);
  if (diff == NULL)
    return;

  add_damage (self, dg_comparison_get_profile (diff->comparison, DG_BEFORE));
  if (!diff->comparison->single)
    add_damage (self, dg_comparison_get_profile (diff->comparison, DG_AFTER));
  g_autofree char *normalising = dg_deltas_describe_normalising (diff->deltas);
  if (normalising != NULL && diff->deltas->compares_shares)
    add_notice (self, "accented", normalising, _ ("Choose Events…"), "page.choose-events");
  else if (normalising != NULL)
    add_notice (self, "accented", normalising, _ ("Stop Normalising"), "measure.reset");
  g_autofree char *dissent = dg_deltas_describe_dissent (diff->deltas, diff->dissenting_event);
  g_autofree char *action = g_strdup_printf ("measure.event(uint32 %u)", diff->dissenting_event);
  if (dissent != NULL)
    add_notice (self, "alarming", dissent, _ ("Compare That Event"), action);
  if (dg_document_get_request (document)->match.mode == DG_MATCH_EXACT)
    add_notice (self, "accented",
                _ ("Matching is off: a row is one object, file and name, exactly as the profiles "
                   "spell them."),
                _ ("Turn Matching On"), "pairing.automatic");
  gtk_widget_set_visible (GTK_WIDGET (self),
                          gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL);
}

GtkWidget *
dg_notices_new (DgDocument *document)
{
  GtkWidget *self = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_widget_add_css_class (self, "notices");
  dg_document_watch (document, "notify::diff", G_CALLBACK (update), self);
  update (GTK_BOX (self), NULL, document);
  return self;
}
