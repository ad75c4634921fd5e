#include "app/page/cause-pane.h"

#include <glib/gi18n.h>

#include "app/source/sources-form.h"
#include "app/widgets/children.h"
#include "app/widgets/hunk-lines.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/findings/fact-sentences.h"
#include "report/findings/findings-text.h"

#define MOST_FACTS 7U
/* A fact below this part of its finding is not listed; after the first few, below the next. */
#define LEAST_PART 100
#define LARGE_PART 10
#define MOST_STEPS 40U
#define MAX_TEXT_CHARS 1000

struct _DgCausePane
{
  AdwBin parent_instance;
  DgDocument *document;

  GtkLabel *title;
  GtkLabel *size;
  GtkLabel *detail;
  GtkWidget *place_card;
  GtkLabel *place;
  GtkLabel *evidence;
  GtkWidget *edit;
  GtkWidget *commit_row;
  GtkButton *commit;
  GtkLabel *subject;
  GtkBox *hunk;
  GtkWidget *missing;
  GtkLabel *missing_text;
  GtkWidget *facts_group;
  GtkListBox *facts;
  GtkWidget *path_group;
  GtkLabel *path;
};

G_DEFINE_FINAL_TYPE (DgCausePane, dg_cause_pane, ADW_TYPE_BIN)

static const DgFinding *
get_finding (DgCausePane *self)
{
  return dg_findings_get (dg_document_get_diff (self->document)->findings,
                          dg_document_get_finding (self->document));
}

/* Why the page has no edit to show, where other sources could help. Otherwise NULL. */
static const char *
explain_missing (const DgEditSearch *search, const DgLocation *location, const char *notice)
{
  if (search == NULL || (location->edit != DG_EDIT_UNKNOWN && search->error == NULL))
    return NULL;
  return search->error != NULL ? search->error->message
         : notice != NULL
             ? notice
             : _ ("The sources of one or both sides were not found. Choose their folders, or "
                  "a repository and two revisions, to see the edit and its commit.");
}

static void
show_place (DgCausePane *self, const DgFindingText *text, const char *notice)
{
  const DgLocation *location = text->finding->location;
  const DgEditSearch *search = dg_document_get_edit_search (self->document);
  gtk_label_set_text (self->place, text->place);
  gtk_label_set_text (self->evidence, text->basis);
  gtk_widget_set_visible (self->edit, location->edit != DG_EDIT_UNKNOWN || notice != NULL);

  const gboolean has_commit = location->commit != NULL;
  g_autofree char *id = g_strndup (has_commit ? location->commit : "", 8);
  g_autofree char *subject = dg_plain_text (
      has_commit && location->subject != NULL ? location->subject : "", MAX_TEXT_CHARS);
  gtk_widget_set_visible (self->commit_row, has_commit);
  gtk_button_set_label (self->commit, id);
  gtk_label_set_text (self->subject, subject);
  dg_hunk_lines_fill (self->hunk, text->hunk, TRUE);

  const char *missing = explain_missing (search, location, notice);
  g_autofree char *why = dg_plain_text (missing != NULL ? missing : "", MAX_TEXT_CHARS);
  gtk_label_set_text (self->missing_text, why);
  gtk_widget_set_visible (self->missing, missing != NULL);
  if (missing != NULL && !DG_IS_SOURCES_FORM (gtk_widget_get_last_child (self->missing)))
    gtk_box_append (GTK_BOX (self->missing), dg_sources_form_new (self->document));
}

static GtkWidget *
create_fact_row (const DgDeltas *deltas, const DgFact *fact, const char *heading, DgTextStyle style)
{
  g_autofree char *title = dg_fact_dup_title (fact, heading, deltas->comparison);
  g_autofree char *counts = dg_fact_dup_counts (fact, deltas->comparison);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  g_object_set (dg_box_add_label (box, title, NULL), "hexpand", TRUE, "ellipsize",
                PANGO_ELLIPSIZE_MIDDLE, "tooltip-text", title, NULL);
  dg_box_add_label (box, counts, "dim-label numeric");
  const DgText part = dg_text_cost_delta (deltas, fact->delta, style);
  /* The rest of the call's change has other causes, and the tables show it whole. */
  const DgText whole = dg_text_cost_delta (deltas,
                                           fact->call != DG_NO_ID && fact->kind < DG_FACT_WORKLOAD
                                               ? dg_deltas_get_call_delta (deltas, fact->call)
                                               : fact->delta,
                                           style);
  /* Translators: the whole change of some calls, beside the part that belongs to a finding. */
  g_autofree char *in_all = g_strdup_printf (_ ("%s in all"), whole.text);
  if (!g_str_equal (whole.text, part.text))
    dg_box_add_label (box, in_all, "dim-label numeric");
  GtkWidget *amount = dg_box_add_label (box, part.text, "strong numeric");
  g_object_set (amount, "xalign", 1.0, "width-chars", 8, "tooltip-text",
                dg_text_cost_delta (deltas, fact->delta, DG_TEXT_EXACT).text, NULL);
  dg_style_set_direction (amount, fact->delta);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable",
                                 fact->kind < DG_FACT_WORKLOAD, NULL);
  g_autofree char *name =
      g_strdup_printf (_ ("%s: %s"), title, gtk_label_get_text (GTK_LABEL (amount)));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return row;
}

/* The rows add up to the finding. */
static void
show_facts (DgCausePane *self, const DgDeltas *deltas, const DgFinding *finding, DgTextStyle style)
{
  DgFact rest = { DG_FACT_OTHER, finding->row, DG_NO_ID, finding->delta };
  for (guint i = 0; i < finding->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (finding, i);
      /* Facts against the finding's direction come last, and a large one is no "smaller change". */
      const DgCost least = ABS (finding->delta) / (i < MOST_FACTS ? LEAST_PART : LARGE_PART);
      if (fact->kind == DG_FACT_OTHER || ABS (fact->delta) < least)
        continue;
      GtkWidget *row = create_fact_row (deltas, fact, gtk_label_get_text (self->title), style);
      g_object_set_data (G_OBJECT (row), "function",
                         GUINT_TO_POINTER (fact->call != DG_NO_ID
                                               ? deltas->comparison->calls[fact->call].callee
                                               : fact->row));
      gtk_list_box_append (self->facts, row);
      rest.delta = dg_cost_delta (fact->delta, rest.delta);
    }
  if (rest.delta != 0)
    gtk_list_box_append (self->facts, create_fact_row (deltas, &rest, "", style));
}

static void
show_path (DgCausePane *self, const DgComparison *comparison, DgIdList path)
{
  g_autoptr (GString) markup = g_string_new (path.n > MOST_STEPS ? "…" : "");
  for (guint i = path.n - MIN (path.n, MOST_STEPS); i < path.n; i++)
    {
      g_autofree char *name = dg_plain_text (comparison->rows[path.ids[i]].name, DG_QUOTED_CHARS);
      g_autofree char *link = g_markup_printf_escaped ("<a href='%u'>%s</a>", path.ids[i], name);
      g_string_append_printf (markup, "%s%s", i > 0 ? "  ›  " : "", link);
    }
  gtk_label_set_markup (self->path, markup->str);
  gtk_widget_set_visible (self->path_group, path.n > 1);
}

static void
update (DgCausePane *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  const DgTextStyle style = dg_document_get_text_style (self->document);
  const guint32 index = dg_document_get_finding (self->document);
  g_autoptr (DgFindingsText) findings = dg_findings_text_new (diff, style);
  dg_list_box_clear (self->facts);
  gtk_widget_set_visible (self->place_card,
                          index != DG_NO_ID && get_finding (self)->location != NULL);
  gtk_widget_set_visible (self->facts_group, index != DG_NO_ID);
  if (index == DG_NO_ID)
    {
      gtk_label_set_text (self->title, _ ("No findings: no change stands out."));
      gtk_label_set_text (self->size, NULL);
      gtk_label_set_text (self->detail, findings->summary);
      show_path (self, diff->comparison, (DgIdList){ 0 });
      return;
    }
  const DgFindingText *text = &findings->items[index];
  gtk_label_set_text (self->title, text->title);
  gtk_label_set_text (self->size, text->size);
  dg_style_set_direction (GTK_WIDGET (self->size), text->finding->delta);
  g_autofree char *detail = text->place != NULL
                                ? g_strdup (text->detail)
                                : g_strdup_printf ("%s (%s)", text->detail, text->basis);
  gtk_label_set_text (self->detail, detail);
  if (text->place != NULL)
    show_place (self, text, findings->notice);
  show_facts (self, diff->deltas, text->finding, style);
  show_path (self, diff->comparison, dg_finding_get_path (text->finding));
}

static void
on_fact_activated (DgCausePane *self, GObject *row)
{
  dg_document_activate (self->document, GPOINTER_TO_UINT (g_object_get_data (row, "function")));
}

static gboolean
on_step_activated (DgCausePane *self, const char *row)
{
  dg_document_activate (self->document, (DgId) g_ascii_strtoull (row, NULL, 10));
  return TRUE;
}

static void
on_commit_clicked (DgCausePane *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)),
                          get_finding (self)->location->commit);
  dg_document_say (self->document, _ ("Copied the commit ID"));
}

GtkWidget *
dg_cause_pane_new (DgDocument *document)
{
  DgCausePane *self = g_object_new (DG_TYPE_CAUSE_PANE, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_document_follow_numbers (document, G_CALLBACK (update), self);
  dg_document_watch (document, "findings-refined", G_CALLBACK (update), self);
  dg_document_watch (document, "finding-changed", G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_cause_pane_class_init (DgCausePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/cause-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, title);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, size);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, detail);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, place_card);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, place);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, evidence);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, edit);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, commit_row);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, commit);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, subject);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, hunk);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, missing);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, missing_text);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, facts_group);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, facts);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, path_group);
  gtk_widget_class_bind_template_child (widget_class, DgCausePane, path);
  gtk_widget_class_bind_template_callback (widget_class, on_fact_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_step_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_commit_clicked);
}

static void
dg_cause_pane_init (DgCausePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
