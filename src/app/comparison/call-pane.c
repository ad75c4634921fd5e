#include "app/comparison/call-pane.h"

#include <glib/gi18n.h>

#include "app/comparison/table/table-view.h"
#include "app/compat/shared-menu.h"
#include "app/widgets/name-label.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "report/match-text.h"
#include "report/table/table-text.h"

#define MAX_TEXT_CHARS 400
#define MOST_CALLEES_HEIGHT 220

struct _DgCallPane
{
  GtkBox parent_instance;
  DgDocument *document;

  DgNameLabel *name;
  GtkLabel *reason;
  DgTableView *callers;
  DgTableView *callees;
  GtkLabel *empty;
};

G_DEFINE_FINAL_TYPE (DgCallPane, dg_call_pane, GTK_TYPE_BOX)

static void
show_heading (DgCallPane *self, const DgComparison *comparison, DgId row)
{
  g_autofree char *name = row != DG_NO_ID
                              ? dg_plain_text (comparison->rows[row].name, MAX_TEXT_CHARS)
                              : g_strdup (_ ("No Selection"));
  g_autofree char *details =
      row != DG_NO_ID ? dg_row_describe (comparison, row, DG_AFTER, FALSE) : NULL;
  dg_name_label_set_name (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), details);

  gtk_widget_set_visible (GTK_WIDGET (self->reason), row != DG_NO_ID);
  if (row == DG_NO_ID)
    return;
  /* Where the pairing goes without saying, the function's place says more. */
  const DgRow *function = &comparison->rows[row];
  g_autofree char *reason =
      comparison->single ? NULL : dg_matching_explain (comparison->matching, row);
  g_autofree char *both =
      g_strconcat (dg_recorded_path_get_name (function->file),
                   function->file[0] != '\0' && function->object[0] != '\0' ? " · " : "",
                   dg_recorded_path_get_name (function->object), NULL);
  g_autofree char *place = dg_plain_text (both, MAX_TEXT_CHARS);
  g_object_set (self->reason, "label",
                comparison->single || function->pairing == DG_PAIRED_BY_NAME ? place : reason,
                "tooltip-text", reason, NULL);
}

static void
show_calls (DgTableView *view, const DgComparison *comparison, DgId row)
{
  DgColumnChoice choice = { .quantities = 1U << DG_QUANTITY_NAME | 1U << DG_QUANTITY_CALLS |
                                          1U << DG_QUANTITY_INCLUSIVE,
                            .aspects = 1U << DG_ASPECT_AFTER | 1U << DG_ASPECT_DELTA };
  if (comparison->single)
    choice.quantities |= 1U << DG_QUANTITY_PER_CALL;
  /* Without counts there is room for the margins. */
  if (!dg_comparison_has_call_counts (comparison))
    choice.aspects |= 1U << DG_ASPECT_MARGIN;
  dg_table_view_set_columns (view, choice);
  const DgTable *table = dg_table_view_get_table (view);
  if (table != NULL && table->deltas->comparison == comparison &&
      dg_table_view_get_query (view)->row == row)
    return;
  dg_table_view_edit_query (view)->row = row;
  dg_table_view_select_row (view, DG_NO_ID);
}

static void
update (DgCallPane *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  if (diff == NULL)
    return;
  const DgComparison *comparison = diff->comparison;
  const DgId row = dg_document_get_selection (self->document);
  const gboolean has_calls =
      dg_column_exists ((DgColumn){ DG_QUANTITY_INCLUSIVE, DG_ASPECT_AFTER, NULL }, diff->deltas);
  show_heading (self, comparison, row);
  show_calls (self->callers, comparison, row);
  show_calls (self->callees, comparison, row);

  const gboolean shows_calls = has_calls && row != DG_NO_ID;
  const char *no_calls =
      comparison->n_calls > 0
          ? _ ("Only one of the profiles records calls, so they cannot be compared.")
          : _ ("No calls were recorded.");
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->callers)), shows_calls);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->callees)), shows_calls);
  /* With one event, nothing follows them. */
  gtk_scrolled_window_set_max_content_height (
      GTK_SCROLLED_WINDOW (gtk_widget_get_parent (GTK_WIDGET (self->callees))),
      comparison->n_events > 1 ? MOST_CALLEES_HEIGHT : -1);
  gtk_widget_set_visible (GTK_WIDGET (self->empty), !shows_calls);
  gtk_label_set_text (
      self->empty, has_calls ? _ ("Select a function to see its callers and callees.") : no_calls);
}

static void
on_row_activated (DgCallPane *self, guint row)
{
  dg_document_activate (self->document, row);
}

GtkWidget *
dg_call_pane_new (DgDocument *document)
{
  DgCallPane *self = g_object_new (DG_TYPE_CALL_PANE, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_table_view_follow_document (self->callers, document);
  dg_table_view_follow_document (self->callees, document);
  /* The document announces its selection with every new diff, too. */
  dg_document_watch (document, "notify::selection", G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_call_pane_class_init (DgCallPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (DG_TYPE_TABLE_VIEW);
  g_type_ensure (DG_TYPE_NAME_LABEL);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/call-pane.ui");
  gtk_widget_class_bind_template_callback (widget_class, dg_shared_menu_ref);
  gtk_widget_class_bind_template_child (widget_class, DgCallPane, name);
  gtk_widget_class_bind_template_child (widget_class, DgCallPane, reason);
  gtk_widget_class_bind_template_child (widget_class, DgCallPane, callers);
  gtk_widget_class_bind_template_child (widget_class, DgCallPane, callees);
  gtk_widget_class_bind_template_child (widget_class, DgCallPane, empty);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
dg_call_pane_init (DgCallPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  dg_table_view_edit_query (self->callers)->kind = DG_TABLE_CALLERS;
  dg_table_view_edit_query (self->callees)->kind = DG_TABLE_CALLEES;
  dg_table_view_set_placeholder (self->callers, _ ("Nothing calls it"));
  dg_table_view_set_placeholder (self->callees, _ ("It calls nothing"));
}
