#include "app/calls/tree-pane.h"

#include <glib/gi18n.h>

#include "app/comparison/table/table-view.h"
#include "app/compat/shared-menu.h"
#include "app/settings/settings.h"
#include "app/widgets/folding-bar.h"
#include "app/widgets/wiring.h"
#include "model/plain-text.h"
#include "report/report.h"
#include "report/table/table-text.h"

#define MAX_HEADING_CHARS 200

struct _DgTreePane
{
  GtkBox parent_instance;
  DgDocument *document;
  DgTableKind kind;
  /* Whose rows the query means. It is only compared. */
  gconstpointer comparison;
  /* The selection as this pane last saw or made it. */
  DgId selection;

  GtkScrolledWindow *bar;
  GtkToggleButton *from_selection;
  GtkWidget *follow;
  GtkLabel *heading;
  DgTableView *view;
  GtkLabel *note;
};

G_DEFINE_FINAL_TYPE (DgTreePane, dg_tree_pane, GTK_TYPE_BOX)

static gboolean
is_list (DgTreePane *self)
{
  return dg_tree_kind_is_list (dg_table_kind_get_tree (self->kind));
}

static gboolean
starts_at_selection (DgTreePane *self)
{
  return is_list (self) || gtk_toggle_button_get_active (self->from_selection);
}

static void
choose_columns (DgTreePane *self)
{
  const gboolean single = dg_document_get_diff (self->document)->comparison->single;
  DgColumnChoice choice = {
    .quantities = 1U << DG_QUANTITY_NAME | 1U << DG_QUANTITY_INCLUSIVE,
    .aspects = 1U << DG_ASPECT_AFTER | 1U << (single ? DG_ASPECT_SHARE : DG_ASPECT_DELTA),
  };
  if (!dg_tree_kind_goes_up (dg_table_kind_get_tree (self->kind)))
    choice.quantities |= 1U << DG_QUANTITY_SELF;
  if (!is_list (self))
    choice.quantities |= 1U << DG_QUANTITY_CALLS;
  if (g_settings_get_boolean (dg_settings_get (), "column-file"))
    choice.quantities |= 1U << DG_QUANTITY_FILE;
  if (g_settings_get_boolean (dg_settings_get (), "column-object"))
    choice.quantities |= 1U << DG_QUANTITY_OBJECT;
  dg_table_view_set_columns (self->view, choice);
}

/* A new tree opens along the largest change. */
static void
start_over (DgTreePane *self)
{
  const DgComparison *comparison = dg_document_get_diff (self->document)->comparison;
  self->comparison = comparison;
  self->selection = dg_document_get_selection (self->document);
  DgTableQuery *query = dg_table_view_edit_query (self->view);
  dg_table_query_clear (query);
  *query = (DgTableQuery){
    .kind = self->kind,
    .row = starts_at_selection (self) ? self->selection : DG_NO_ID,
    .sort = { DG_QUANTITY_INCLUSIVE, DG_ASPECT_DELTA, NULL },
    .order = DG_ORDER_MAGNITUDE,
    .relative = query->relative,
    .follows = !is_list (self),
  };
  choose_columns (self);
  dg_table_view_select_row (self->view, self->selection);
  gtk_widget_set_sensitive (GTK_WIDGET (self->from_selection), !is_list (self));
  gtk_widget_set_sensitive (self->follow, !is_list (self));
  gtk_button_set_label (GTK_BUTTON (self->follow), comparison->single
                                                       ? _ ("Follow Largest Cost")
                                                       : _ ("Follow Largest Change"));
  dg_folding_bar_refit (self->bar);
}

/* The document announces its selection with every new diff, too. */
static void
on_selection_changed (DgTreePane *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  const DgId row = dg_document_get_selection (self->document);
  if (diff == NULL)
    return;
  if (diff->comparison != self->comparison)
    start_over (self);
  if (row == self->selection || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->selection = row;
  if (starts_at_selection (self))
    start_over (self);
  else
    {
      dg_table_view_select_row (self->view, row);
      dg_table_view_reveal_cursor (self->view);
    }
}

static void
on_row_selected (DgTreePane *self, guint row)
{
  self->selection = row;
  dg_document_select (self->document, row);
}

static void
on_row_activated (DgTreePane *self, guint row)
{
  self->selection = row;
  dg_document_activate (self->document, row);
  if (starts_at_selection (self))
    start_over (self);
  else
    gtk_toggle_button_set_active (self->from_selection, TRUE);
}

static const char *
explain_emptiness (const DgTable *table)
{
  const DgComparison *comparison = table->deltas->comparison;
  if (!dg_comparison_has_calls (comparison))
    return comparison->n_calls > 0
               ? _ ("Only one of the profiles records calls, so they cannot be compared.")
               : _ ("No calls were recorded.");
  if (table->query.kind < DG_TABLE_ALL_CALLERS)
    return _ ("Nothing here has a cost in this event.");
  if (table->query.row == DG_NO_ID)
    return _ ("Select a function to see its callers and callees.");
  return table->query.kind == DG_TABLE_ALL_CALLERS ? _ ("Nothing calls it")
                                                   : _ ("It calls nothing");
}

static void
on_shown (DgTreePane *self)
{
  const DgTable *table = dg_table_view_get_table (self->view);
  g_autofree char *heading = dg_table_dup_heading (table);
  g_autofree char *plain = dg_plain_text (heading, MAX_HEADING_CHARS);
  gtk_label_set_text (self->heading, plain);
  dg_table_view_set_placeholder (self->view, explain_emptiness (table));
  gtk_widget_set_visible (GTK_WIDGET (self->note), table->has_estimates);
}

static void
on_follow (DgTreePane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_activate_action (GTK_WIDGET (self->view), "table.follow", NULL);
}

static void
on_kind (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  DgTreePane *self = user_data;
  for (DgTableKind kind = DG_TABLE_TOP_DOWN; kind <= DG_TABLE_ALL_CALLEES; kind++)
    if (g_str_equal (g_variant_get_string (state, NULL),
                     dg_tree_kind_get_id (dg_table_kind_get_tree (kind))))
      self->kind = kind;
  g_simple_action_set_state (action, state);
  start_over (self);
}

static gboolean
dg_tree_pane_grab_focus (GtkWidget *widget)
{
  GtkWidget *lines = GTK_WIDGET (DG_TREE_PANE (widget)->view);
  gtk_widget_queue_allocate (lines);
  return gtk_widget_grab_focus (lines);
}

GtkWidget *
dg_tree_pane_new (DgDocument *document)
{
  DgTreePane *self = g_object_new (DG_TYPE_TREE_PANE, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_table_view_follow_document (self->view, document);
  dg_document_watch (document, "notify::selection", G_CALLBACK (on_selection_changed), self);
  g_signal_connect (self, "map", G_CALLBACK (on_selection_changed), NULL);
  g_signal_connect_object (dg_settings_get (), "changed::column-file", G_CALLBACK (choose_columns),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (dg_settings_get (), "changed::column-object",
                           G_CALLBACK (choose_columns), self, G_CONNECT_SWAPPED);
  start_over (self);
  return GTK_WIDGET (self);
}

static void
dg_tree_pane_class_init (DgTreePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->grab_focus = dg_tree_pane_grab_focus;
  g_type_ensure (DG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/calls/tree-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, DgTreePane, bar);
  gtk_widget_class_bind_template_child (widget_class, DgTreePane, from_selection);
  gtk_widget_class_bind_template_child (widget_class, DgTreePane, follow);
  gtk_widget_class_bind_template_child (widget_class, DgTreePane, heading);
  gtk_widget_class_bind_template_child (widget_class, DgTreePane, view);
  gtk_widget_class_bind_template_child (widget_class, DgTreePane, note);
  gtk_widget_class_bind_template_callback (widget_class, dg_shared_menu_ref);
  gtk_widget_class_bind_template_callback (widget_class, start_over);
  gtk_widget_class_bind_template_callback (widget_class, on_follow);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
dg_tree_pane_init (DgTreePane *self)
{
  static const GActionEntry entries[] = {
    { .name = "kind", .parameter_type = "s", .state = "'top-down'", .change_state = on_kind },
  };
  self->kind = DG_TABLE_TOP_DOWN;
  dg_widget_add_actions (self, "tree", entries, G_N_ELEMENTS (entries));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_label_set_text (self->note, dg_get_estimate_note ());
  dg_folding_bar_attach (self->bar);
}
