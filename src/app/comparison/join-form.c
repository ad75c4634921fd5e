#include "app/comparison/join-form.h"

#include <glib/gi18n.h>

#include "analysis/row-identity.h"
#include "app/comparison/table/table-view.h"
#include "app/compat/message.h"
#include "jobs/job.h"
#include "model/plain-text.h"

struct _DgJoinForm
{
  GtkBox parent_instance;
  DgDocument *document;
  /* The rows are those of this diff, whatever the document shows by now. */
  DgDiff *diff;
  DgId row;
  DgSide side;
  DgId partner;

  GtkEditable *search;
  DgTableView *view;
  GtkCheckButton *paired;
};

G_DEFINE_FINAL_TYPE (DgJoinForm, dg_join_form, GTK_TYPE_BOX)

static void
choose (DgJoinForm *self, DgId row)
{
  const gboolean can_join = row != DG_NO_ID && row != self->row &&
                            self->diff->comparison->rows[row].present[dg_side_other (self->side)];
  self->partner = can_join ? row : DG_NO_ID;
  dg_question_set_acceptable (GTK_WIDGET (self), can_join);
}

static void
update_query (DgJoinForm *self)
{
  DgTableQuery *query = dg_table_view_edit_query (self->view);
  const DgFilter unpaired = self->side == DG_AFTER ? DG_FILTER_REMOVED : DG_FILTER_ADDED;
  g_free (query->search);
  query->search = g_strdup (gtk_editable_get_text (self->search));
  query->filter = gtk_check_button_get_active (self->paired) ? DG_FILTER_ALL : unpaired;
}

/* What the search has hidden is no longer chosen. */
static void
on_shown (DgJoinForm *self)
{
  if (dg_table_find_row (dg_table_view_get_table (self->view), self->partner) != DG_NO_ID)
    return;
  choose (self, DG_NO_ID);
  dg_table_view_select_row (self->view, DG_NO_ID);
}

static void
on_row_selected (DgJoinForm *self, guint row)
{
  choose (self, row);
}

static void
on_row_activated (DgJoinForm *self)
{
  dg_question_accept (GTK_WIDGET (self));
}

static void
on_search_activated (DgJoinForm *self)
{
  dg_table_view_enter (self->view);
}

/* The entry keeps Escape from its dialog. */
static void
on_search_stopped (DgJoinForm *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "window.close", NULL);
}

static void
on_accepted (GtkWidget *owner G_GNUC_UNUSED, GtkWidget *extra, gpointer data G_GNUC_UNUSED)
{
  DgJoinForm *self = DG_JOIN_FORM (extra);
  const DgSide other = dg_side_other (self->side);
  DgOverride join = { .kind = DG_OVERRIDE_JOIN };
  join.function[self->side] =
      dg_row_get_symbol_name (self->diff->comparison, self->row, self->side);
  join.function[other] = dg_row_get_symbol_name (self->diff->comparison, self->partner, other);
  g_autoptr (DgRequest) request = dg_document_edit_request (self->document);
  dg_match_options_push_override (&request->match, &join);
  dg_document_submit (self->document, request);
}

void
dg_join_form_present (GtkWidget *owner, DgDocument *document)
{
  DgJoinForm *self = g_object_new (DG_TYPE_JOIN_FORM, NULL);
  self->document = dg_document_hold_for (document, self);
  self->diff = dg_diff_ref (dg_document_get_diff (document));
  self->row = dg_document_get_selection (document);
  const DgRow *row = &self->diff->comparison->rows[self->row];
  self->side = dg_row_get_main_side (row);

  const DgAspect other = (DgAspect) dg_side_other (self->side);
  dg_table_view_set_deltas (self->view, self->diff->deltas);
  dg_table_view_set_columns (
      self->view,
      (DgColumnChoice){ .quantities = DG_DEFAULT_COLUMNS.quantities, .aspects = 1U << other });
  dg_table_query_sort_by (dg_table_view_edit_query (self->view),
                          (DgColumn){ DG_QUANTITY_SELF, other, NULL });
  dg_table_view_set_placeholder (self->view, _ ("No such function is left without a partner"));
  update_query (self);

  g_autofree char *name = dg_plain_text (row->name, DG_QUOTED_CHARS);
  g_autofree char *body =
      g_strdup_printf (self->side == DG_AFTER ? _ ("Which function of Before became “%s”?")
                                              : _ ("Which function of After did “%s” become?"),
                       name);
  const DgQuestion question = { _ ("Join Two Functions"), body, _ ("_Join"), FALSE,
                                GTK_WIDGET (self) };
  dg_ask (owner, &question, on_accepted, NULL, NULL);
  choose (self, DG_NO_ID);
}

static void
dg_join_form_dispose (GObject *object)
{
  DgJoinForm *self = DG_JOIN_FORM (object);

  dg_job_release (g_steal_pointer (&self->diff), (GDestroyNotify) dg_diff_unref);
  G_OBJECT_CLASS (dg_join_form_parent_class)->dispose (object);
}

static void
dg_join_form_class_init (DgJoinFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (DG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/join-form.ui");
  gtk_widget_class_bind_template_child (widget_class, DgJoinForm, search);
  gtk_widget_class_bind_template_child (widget_class, DgJoinForm, view);
  gtk_widget_class_bind_template_child (widget_class, DgJoinForm, paired);
  gtk_widget_class_bind_template_callback (widget_class, update_query);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  G_OBJECT_CLASS (klass)->dispose = dg_join_form_dispose;
}

static void
dg_join_form_init (DgJoinForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
