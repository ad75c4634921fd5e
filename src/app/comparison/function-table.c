#include "app/comparison/function-table.h"

#include <glib/gi18n.h>

#include "app/comparison/event-columns.h"
#include "app/comparison/table/table-view.h"
#include "app/compat/shared-menu.h"
#include "app/settings/settings.h"
#include "app/widgets/folding-bar.h"
#include "app/widgets/number-question.h"
#include "app/widgets/wiring.h"

#define N_SWITCHES (DG_N_QUANTITIES + DG_N_ASPECTS)

static const char *const filter_names[DG_N_FILTERS] = {
  N_ ("All"), N_ ("Slower"), N_ ("Faster"), N_ ("Added"), N_ ("Removed"),
};
static const char *const memory_filter_names[DG_N_FILTERS] = { NULL, N_ ("Larger"),
                                                               N_ ("Smaller") };

struct _DgFunctionTable
{
  GtkBox parent_instance;
  DgDocument *document;
  /* What the cursor was last placed for. The deltas are only compared. */
  gconstpointer followed_deltas;
  DgId followed_row;
  GtkToggleButton *filter_buttons[DG_N_FILTERS];
  GtkLabel *filter_labels[DG_N_FILTERS];
  GtkLabel *filter_counts[DG_N_FILTERS];

  GtkScrolledWindow *bar;
  GtkWidget *search;
  GtkBox *filters;
  GtkDropDown *grouping;
  GtkMenuButton *columns;
  DgTableView *view;
};

G_DEFINE_FINAL_TYPE (DgFunctionTable, dg_function_table, GTK_TYPE_BOX)

/* The key of the setting that shows a quantity or, from DG_N_QUANTITIES on, an aspect. NULL for
 * one without a switch. */
static char *
dup_switch_key (guint index)
{
  const char *name = index < DG_N_QUANTITIES
                         ? dg_quantity_get_info (index, DG_TABLE_FUNCTIONS)->id
                         : dg_aspect_get_info (index - DG_N_QUANTITIES)->switch_name;
  return index != DG_QUANTITY_NAME && name != NULL ? g_strconcat ("column-", name, NULL) : NULL;
}

static void
on_columns_changed (DgFunctionTable *self)
{
  guint chosen = 0;
  for (guint i = 0; i < N_SWITCHES; i++)
    {
      g_autofree char *key = dup_switch_key (i);
      chosen |= (guint) (key != NULL && g_settings_get_boolean (dg_settings_get (), key)) << i;
    }
  /* One profile has no changes, and so has room for shares. */
  if (dg_document_get_diff (self->document)->comparison->single &&
      !g_settings_get_boolean (dg_settings_get (), "percent"))
    chosen |= 1U << (DG_N_QUANTITIES + DG_ASPECT_SHARE);
  dg_table_view_set_columns (
      self->view, (DgColumnChoice){ .quantities = chosen | 1U << DG_QUANTITY_NAME,
                                    .aspects = chosen >> DG_N_QUANTITIES | DG_SIDES_AND_DELTA,
                                    .events = dg_event_columns_get () });
}

static void
fill_columns_menu (GtkMenuButton *button, gpointer user_data)
{
  DgFunctionTable *self = user_data;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenuModel) events =
      dg_event_columns_create_menu (GTK_WIDGET (self), dg_document_get_diff (self->document));
  g_menu_append_section (menu, NULL, dg_shared_menu_get ("comparison/columns_menu"));
  if (g_menu_model_get_n_items (events) > 0)
    g_menu_append_submenu (menu, _ ("Other E_vents"), events);
  dg_menu_button_renew (button, G_MENU_MODEL (menu));
}

static void
on_selection_changed (DgFunctionTable *self)
{
  const DgDeltas *deltas = dg_document_get_newest_deltas (self->document);
  const DgId row = dg_document_get_selection (self->document);
  if (deltas == self->followed_deltas && row == self->followed_row)
    return;
  self->followed_deltas = deltas;
  self->followed_row = row;
  dg_table_view_select_row (self->view, row);
  /* The function that a comparison opens on is no reason to scroll past the top rows. */
  if (dg_document_get_can_go_back (self->document) ||
      dg_document_get_can_go_forward (self->document) ||
      dg_document_get_path (self->document).n == 0)
    dg_table_view_reveal_cursor (self->view);
}

static void
name_filters (DgFunctionTable *self, gboolean is_memory)
{
  for (DgFilter filter = 0; filter < DG_N_FILTERS; filter++)
    {
      const char *name =
          _ (is_memory && memory_filter_names[filter] != NULL ? memory_filter_names[filter]
                                                              : filter_names[filter]);
      gtk_label_set_text (self->filter_labels[filter], name);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->filter_buttons[filter]),
                                      GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    }
}

static void
on_diff_changed (DgFunctionTable *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  on_columns_changed (self);
  name_filters (self, dg_shared_event_is_memory (dg_deltas_get_event (diff->deltas)));
  gtk_widget_set_visible (GTK_WIDGET (self->filters), !diff->comparison->single);
  on_selection_changed (self);
}

static void
on_search_changed (DgFunctionTable *self)
{
  DgTableQuery *query = dg_table_view_edit_query (self->view);
  g_free (query->search);
  query->search = g_strdup (dg_document_get_search (self->document));
}

static void
on_search_activated (DgFunctionTable *self)
{
  dg_table_view_enter (self->view);
}

static void
on_search_stopped (DgFunctionTable *self)
{
  dg_document_set_search (self->document, "");
  dg_table_view_reveal_cursor (self->view);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_filter_toggled (DgFunctionTable *self, GtkToggleButton *button)
{
  for (DgFilter filter = DG_FILTER_ALL; filter < DG_N_FILTERS; filter++)
    if (self->filter_buttons[filter] == button && gtk_toggle_button_get_active (button))
      dg_table_view_edit_query (self->view)->filter = filter;
}

static void
on_grouping_changed (DgFunctionTable *self)
{
  if (self->document == NULL)
    return;
  DgTableQuery *query = dg_table_view_edit_query (self->view);
  query->grouping = gtk_drop_down_get_selected (self->grouping);
  g_clear_pointer (&query->toggled_groups, g_ptr_array_unref);
  /* Only self costs add up to a group's. */
  if (query->grouping != DG_GROUP_NOTHING && query->sort.quantity != DG_QUANTITY_NAME)
    query->sort.quantity = DG_QUANTITY_SELF;
}

static void
on_shown (DgFunctionTable *self)
{
  const DgTable *table = dg_table_view_get_table (self->view);
  for (DgFilter filter = DG_FILTER_ALL; filter < DG_N_FILTERS; filter++)
    gtk_label_set_text (self->filter_counts[filter], dg_text_count (table->n_passing[filter]).text);
  dg_folding_bar_refit (self->bar);
  const gboolean found_none =
      table->n_passing[DG_FILTER_ALL] == 0 && table->deltas->comparison->n_rows > 0;
  dg_table_view_set_placeholder (self->view, found_none ? _ ("No function matches the search")
                                                        : _ ("No functions"));
}

static void
on_row_selected (DgFunctionTable *self, guint row)
{
  dg_document_select (self->document, row);
}

static void
on_row_activated (DgFunctionTable *self, guint row)
{
  dg_document_activate (self->document, row);
}

static void
on_weights_accepted (GtkWidget *owner, const double *numbers)
{
  DgFunctionTable *self = DG_FUNCTION_TABLE (owner);
  dg_table_view_edit_query (self->view)->weights =
      (DgWeights){ { numbers[DG_BEFORE], numbers[DG_AFTER] } };
  g_settings_set_boolean (dg_settings_get (), "column-weighted", TRUE);
}

static void
on_weights (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
            gpointer user_data)
{
  DgFunctionTable *self = user_data;
  const DgWeights weights = dg_table_view_get_query (self->view)->weights;
  const DgNumberField fields[] = {
    { _ ("Weight of Before"), weights.of[DG_BEFORE] },
    { _ ("Weight of After"), weights.of[DG_AFTER] },
  };
  dg_ask_numbers (GTK_WIDGET (self), _ ("Weighted Difference"),
                  _ ("After times its weight, minus Before times its weight."), fields,
                  G_N_ELEMENTS (fields), on_weights_accepted);
}

static void
add_filters (DgFunctionTable *self)
{
  for (DgFilter filter = DG_FILTER_ALL; filter < DG_N_FILTERS; filter++)
    {
      GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
      GtkWidget *count = gtk_label_new (NULL);
      gtk_widget_set_css_classes (count,
                                  (const char *[]){ "dim-label", "caption", "numeric", NULL });
      self->filter_labels[filter] = GTK_LABEL (gtk_label_new (NULL));
      gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->filter_labels[filter]));
      gtk_box_append (GTK_BOX (box), count);
      GtkToggleButton *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame",
                                              FALSE, "active", filter == DG_FILTER_ALL, "group",
                                              self->filter_buttons[DG_FILTER_ALL], NULL);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_filter_toggled), self);
      gtk_box_append (self->filters, GTK_WIDGET (button));
      self->filter_buttons[filter] = button;
      self->filter_counts[filter] = GTK_LABEL (count);
    }
  name_filters (self, FALSE);
}

static void
add_actions (DgFunctionTable *self)
{
  static const GActionEntry entries[] = { { .name = "weights", .activate = on_weights } };
  GActionMap *actions = dg_widget_add_actions (self, "functions", entries, G_N_ELEMENTS (entries));
  g_autoptr (GAction) percent = g_settings_create_action (dg_settings_get (), "percent");
  g_action_map_add_action (actions, percent);
  g_signal_connect_object (percent, "notify::state", G_CALLBACK (on_columns_changed), self,
                           G_CONNECT_SWAPPED);
  for (guint i = 0; i < N_SWITCHES; i++)
    {
      g_autofree char *key = dup_switch_key (i);
      if (key == NULL)
        continue;
      g_autoptr (GAction) action = g_settings_create_action (dg_settings_get (), key);
      g_signal_connect_object (action, "notify::state", G_CALLBACK (on_columns_changed), self,
                               G_CONNECT_SWAPPED);
      g_action_map_add_action (actions, action);
    }
}

void
dg_function_table_reveal_selection (DgFunctionTable *self)
{
  dg_table_view_reveal_cursor (self->view);
}

void
dg_function_table_start_search (DgFunctionTable *self)
{
  gtk_widget_grab_focus (self->search);
  gtk_editable_select_region (GTK_EDITABLE (self->search), 0, -1);
}

static gboolean
dg_function_table_grab_focus (GtkWidget *widget)
{
  GtkWidget *rows = GTK_WIDGET (DG_FUNCTION_TABLE (widget)->view);
  gtk_widget_queue_allocate (rows);
  return gtk_widget_grab_focus (rows);
}

GtkWidget *
dg_function_table_new (DgDocument *document)
{
  DgFunctionTable *self = g_object_new (DG_TYPE_FUNCTION_TABLE, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_table_view_follow_document (self->view, document);
  g_object_bind_property (document, "search", self->search, "text",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  dg_document_watch (document, "notify::search", G_CALLBACK (on_search_changed), self);
  dg_document_watch (document, "notify::diff", G_CALLBACK (on_diff_changed), self);
  dg_document_watch (document, "notify::selection", G_CALLBACK (on_selection_changed), self);
  dg_document_watch (document, "notify::loading", G_CALLBACK (on_selection_changed), self);
  dg_document_watch (document, "row-activated", G_CALLBACK (dg_table_view_reveal_cursor),
                     self->view);
  g_signal_connect_object (dg_settings_get (), "changed::column-events",
                           G_CALLBACK (on_columns_changed), self, G_CONNECT_SWAPPED);
  on_search_changed (self);
  on_diff_changed (self);
  return GTK_WIDGET (self);
}

static void
dg_function_table_class_init (DgFunctionTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->grab_focus = dg_function_table_grab_focus;
  g_type_ensure (DG_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/function-table.ui");
  gtk_widget_class_bind_template_callback (widget_class, dg_shared_menu_ref);
  gtk_widget_class_bind_template_child (widget_class, DgFunctionTable, bar);
  gtk_widget_class_bind_template_child (widget_class, DgFunctionTable, search);
  gtk_widget_class_bind_template_child (widget_class, DgFunctionTable, filters);
  gtk_widget_class_bind_template_child (widget_class, DgFunctionTable, grouping);
  gtk_widget_class_bind_template_child (widget_class, DgFunctionTable, columns);
  gtk_widget_class_bind_template_child (widget_class, DgFunctionTable, view);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_grouping_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
dg_function_table_init (DgFunctionTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_add_css_class (GTK_WIDGET (self), "function-table");
  dg_folding_bar_attach (self->bar);
  gtk_menu_button_set_create_popup_func (self->columns, fill_columns_menu, self, NULL);
  add_filters (self);
  add_actions (self);
}
