#include "app/page/view-area.h"

#include <glib/gi18n.h>

#include "app/calls/tree-pane.h"
#include "app/canvas/canvas-pane.h"
#include "app/comparison/function-table.h"
#include "app/compat/moved-actions.h"
#include "app/compat/shared-menu.h"
#include "app/page/cause-pane.h"
#include "app/settings/settings.h"
#include "app/source/source-pane.h"
#include "app/widgets/folding-bar.h"
#include "app/widgets/paned-share.h"
#include "app/widgets/wiring.h"

/* From this height of the window on, two views have room. */
#define ROOMY_HEIGHT 900
/* A search for sources that takes longer has found some, so the Cause need not wait for its end. */
#define PATIENCE_MS 150

static const struct
{
  const char *name;
  const char *title;
  /* NULL for a picture. */
  GtkWidget *(*create) (DgDocument *document);
  DgViewKind picture;
} views[] = {
  { "cause", N_ ("Cause"), dg_cause_pane_new, 0 },
  { "functions", N_ ("Functions"), dg_function_table_new, 0 },
  { "calls", N_ ("Calls"), dg_tree_pane_new, 0 },
  { "treemap", N_ ("Treemap"), NULL, DG_VIEW_TREEMAP },
  { "graph", N_ ("Call graph"), NULL, DG_VIEW_GRAPH },
  { "flame", N_ ("Flame graph"), NULL, DG_VIEW_FLAME },
  { "source", N_ ("Source"), dg_source_pane_new, 0 },
};

#define N_VIEWS G_N_ELEMENTS (views)
#define NO_VIEW N_VIEWS
#define N_SLOTS 2

struct _DgViewArea
{
  AdwBin parent_instance;
  DgDocument *document;
  GActionMap *actions;
  GtkWidget *panes[N_VIEWS];
  /* For the first and the second place: what was chosen, and what is in sight. */
  gsize chosen[N_SLOTS];
  gsize shown[N_SLOTS];
  gboolean alone;
  gboolean has_waited;
  guint wait_source;

  GtkPaned *paned;
  GtkBox *switcher;
  GtkMenuButton *second_title;
  GtkBox *first, *second;
  GtkScrolledWindow *first_bar, *second_bar;
  GtkBox *first_controls, *second_controls;
};

G_DEFINE_FINAL_TYPE (DgViewArea, dg_view_area, ADW_TYPE_BIN)

static gsize
find_view (const char *name)
{
  gsize view = 0;
  while (view < N_VIEWS && g_strcmp0 (views[view].name, name) != 0)
    view++;
  return view;
}

static void
move_into (GtkWidget *widget, GtkBox *box, gboolean visible)
{
  if (widget == NULL)
    return;
  GtkWidget *parent = gtk_widget_get_parent (widget);
  g_autoptr (GtkWidget) held = g_object_ref_sink (widget);
  gtk_widget_set_visible (held, visible);
  if (parent != NULL && (!visible || parent == GTK_WIDGET (box)))
    return;
  if (parent != NULL)
    gtk_box_remove (GTK_BOX (parent), held);
  gtk_box_append (box, held);
  if (parent != NULL)
    dg_widget_reconnect_actions (held);
}

/* A view's controls stand in the bar above it. */
static GtkWidget *
place (DgViewArea *self, gsize view, gboolean second, gboolean visible)
{
  if (self->panes[view] == NULL)
    self->panes[view] = views[view].create != NULL
                            ? views[view].create (self->document)
                            : dg_canvas_pane_new (self->document, views[view].picture);
  gpointer pane = self->panes[view];
  gtk_widget_set_vexpand (pane, TRUE);
  move_into (pane, second ? self->second : self->first, visible);
  move_into (DG_IS_CANVAS_PANE (pane)   ? dg_canvas_pane_get_controls (pane)
             : DG_IS_SOURCE_PANE (pane) ? dg_source_pane_get_controls (pane)
                                        : NULL,
             second ? self->second_controls : self->first_controls, visible);
  return pane;
}

static gboolean
knows_sources (const DgFindings *findings)
{
  for (guint i = 0; i < findings->items->len; i++)
    if (dg_findings_get (findings, i)->location != NULL &&
        dg_findings_get (findings, i)->location->edit != DG_EDIT_UNKNOWN)
      return TRUE;
  return FALSE;
}

/* A comparison opens on its cause if it has sources, and otherwise on the tables. */
static gsize
decide_first (DgViewArea *self, const DgDiff *diff)
{
  const gsize cause = find_view ("cause");
  if (self->chosen[0] == NO_VIEW && diff->findings->items->len > 0 &&
      dg_document_get_edit_search (self->document) == NULL)
    return self->has_waited ? cause : NO_VIEW;
  if (self->chosen[0] == NO_VIEW || (self->chosen[0] == cause && diff->comparison->single))
    self->chosen[0] = knows_sources (diff->findings) ? cause : find_view ("functions");
  return self->chosen[0];
}

static gsize
decide_second (DgViewArea *self, const DgDiff *diff, gsize first)
{
  g_autofree char *setting = g_settings_get_string (dg_settings_get (), "second-view");
  GtkNative *window = gtk_widget_get_native (GTK_WIDGET (self));
  GdkSurface *surface = window != NULL ? gtk_native_get_surface (window) : NULL;
  double shadow[2] = { 0 };
  if (surface != NULL)
    gtk_native_get_surface_transform (window, &shadow[0], &shadow[1]);
  const gboolean has_room =
      surface != NULL && gdk_surface_get_height (surface) - 2 * shadow[1] >= ROOMY_HEIGHT;
  if (first == NO_VIEW || self->alone ||
      !(g_str_equal (setting, "automatic") ? has_room : g_str_equal (setting, "shown")))
    return NO_VIEW;
  const gsize second = self->chosen[1];
  if (second != NO_VIEW && second != first &&
      !(second == find_view ("cause") && diff->comparison->single))
    return second;
  return find_view (first == find_view ("functions") ? "treemap" : "functions");
}

static gboolean
holds_keyboard (DgViewArea *self, gsize view)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = window != NULL ? gtk_root_get_focus (window) : NULL;
  return view != NO_VIEW && focus != NULL && gtk_widget_is_ancestor (focus, self->panes[view]);
}

static void
arrange (DgViewArea *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  const gsize first = decide_first (self, diff);
  const gsize second = decide_second (self, diff, first);
  const gboolean beside = g_settings_get_boolean (dg_settings_get (), "second-view-beside");
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self->paned),
                                  beside ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_visible (gtk_widget_get_first_child (GTK_WIDGET (self->switcher)),
                          !diff->comparison->single);
  if (first == NO_VIEW || (first == self->shown[0] && second == self->shown[1]))
    return;

  const gboolean takes_keyboard =
      self->shown[0] == NO_VIEW ||
      (first != self->shown[0] &&
       (holds_keyboard (self, self->shown[0]) || holds_keyboard (self, self->shown[1])));
  self->shown[0] = first;
  self->shown[1] = second;
  for (gsize view = 0; view < N_VIEWS; view++)
    if (view == first || view == second || self->panes[view] != NULL)
      place (self, view, view == second, view == first || view == second);
  gtk_widget_set_visible (GTK_WIDGET (self->second), second != NO_VIEW);
  dg_folding_bar_refit (self->first_bar);
  dg_set_action_state (self->actions, "first", g_variant_new_string (views[first].name));
  dg_set_action_state (self->actions, "split", g_variant_new_boolean (second != NO_VIEW));
  if (second != NO_VIEW)
    {
      gtk_menu_button_set_label (self->second_title, _ (views[second].title));
      dg_set_action_state (self->actions, "second", g_variant_new_string (views[second].name));
      dg_folding_bar_refit (self->second_bar);
    }
  if (takes_keyboard && gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      !gtk_widget_grab_focus (self->panes[first]))
    gtk_widget_child_focus (self->panes[first], GTK_DIR_TAB_FORWARD);
  g_signal_emit_by_name (self, "changed");
}

const char *
dg_view_area_get_view (DgViewArea *self, gboolean second)
{
  return self->chosen[second] != NO_VIEW ? views[self->chosen[second]].name : NULL;
}

void
dg_view_area_set_view (DgViewArea *self, gboolean second, const char *name)
{
  const gsize view = find_view (name);
  if (view == NO_VIEW)
    return;
  /* A view that is asked out of one place changes places with the other. */
  if (view == self->shown[!second])
    self->chosen[!second] = self->shown[second];
  self->chosen[second] = view;
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  const gboolean is_new = self->panes[view] == NULL;
  arrange (self);
  if (is_new && DG_IS_FUNCTION_TABLE (self->panes[view]))
    dg_function_table_reveal_selection (DG_FUNCTION_TABLE (self->panes[view]));
}

GtkWidget *
dg_view_area_reveal (DgViewArea *self, const char *name)
{
  const gsize view = find_view (name);
  if (self->shown[1] != view)
    self->chosen[0] = view;
  arrange (self);
  return self->panes[view];
}

GtkWidget *
dg_view_area_get_picture (DgViewArea *self, gboolean or_source)
{
  for (gsize slot = 0; slot < N_SLOTS && self->shown[slot] != NO_VIEW; slot++)
    if (DG_IS_CANVAS_PANE (self->panes[self->shown[slot]]) ||
        (or_source && DG_IS_SOURCE_PANE (self->panes[self->shown[slot]])))
      return self->panes[self->shown[slot]];
  return place (self, find_view ("treemap"), FALSE, FALSE);
}

void
dg_view_area_set_alone (DgViewArea *self, gboolean alone)
{
  self->alone = alone;
  arrange (self);
}

static void
on_view (GSimpleAction *action, GVariant *name, gpointer self)
{
  dg_view_area_set_view (self, g_str_equal (g_action_get_name (G_ACTION (action)), "second"),
                         g_variant_get_string (name, NULL));
}

static void
on_split (GSimpleAction *action G_GNUC_UNUSED, GVariant *state, gpointer self)
{
  DG_VIEW_AREA (self)->alone = FALSE;
  g_settings_set_string (dg_settings_get (), "second-view",
                         g_variant_get_boolean (state) ? "shown" : "hidden");
}

static void
fill_second_menu (GtkMenuButton *button, gpointer data G_GNUC_UNUSED)
{
  if (gtk_menu_button_get_menu_model (button) != NULL)
    return;
  g_autoptr (GMenu) menu = g_menu_new ();
  for (gsize view = 0; view < N_VIEWS; view++)
    {
      g_autofree char *action = g_strconcat ("views.second::", views[view].name, NULL);
      g_menu_append (menu, _ (views[view].title), action);
    }
  g_menu_append_section (menu, NULL, dg_shared_menu_get ("comparison/second_view_menu"));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_waited (gpointer data)
{
  DgViewArea *self = data;
  self->wait_source = 0;
  self->has_waited = TRUE;
  arrange (self);
}

static void
arrange_if_mapped (DgViewArea *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    arrange (self);
}

static void
dg_view_area_map (GtkWidget *widget)
{
  DgViewArea *self = DG_VIEW_AREA (widget);
  GTK_WIDGET_CLASS (dg_view_area_parent_class)->map (widget);
  g_signal_connect_swapped (gtk_native_get_surface (gtk_widget_get_native (widget)),
                            "notify::height", G_CALLBACK (arrange), self);
  self->wait_source = g_timeout_add_once (PATIENCE_MS, on_waited, self);
  arrange (self);
}

static void
dg_view_area_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (gtk_native_get_surface (gtk_widget_get_native (widget)),
                                        widget);
  g_clear_handle_id (&DG_VIEW_AREA (widget)->wait_source, g_source_remove);
  GTK_WIDGET_CLASS (dg_view_area_parent_class)->unmap (widget);
}

GtkWidget *
dg_view_area_new (DgDocument *document)
{
  DgViewArea *self = g_object_new (DG_TYPE_VIEW_AREA, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_document_watch (document, "notify::diff", G_CALLBACK (arrange_if_mapped), self);
  dg_document_watch (document, "findings-refined", G_CALLBACK (arrange_if_mapped), self);
  g_signal_connect_object (dg_settings_get (), "changed", G_CALLBACK (arrange_if_mapped), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
dg_view_area_class_init (DgViewAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->map = dg_view_area_map;
  widget_class->unmap = dg_view_area_unmap;
  g_signal_new ("changed", DG_TYPE_VIEW_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/comparison/view-area.ui");
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, paned);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, switcher);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, second_title);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, first);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, second);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, first_bar);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, second_bar);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, first_controls);
  gtk_widget_class_bind_template_child (widget_class, DgViewArea, second_controls);
}

static void
dg_view_area_init (DgViewArea *self)
{
  static const GActionEntry entries[] = {
    { .name = "first", .parameter_type = "s", .state = "''", .change_state = on_view },
    { .name = "second", .parameter_type = "s", .state = "''", .change_state = on_view },
    { .name = "split", .state = "false", .change_state = on_split },
  };
  g_autoptr (GAction) beside = g_settings_create_action (dg_settings_get (), "second-view-beside");
  self->chosen[0] = self->chosen[1] = self->shown[0] = self->shown[1] = NO_VIEW;
  self->actions = dg_widget_add_actions (self, "views", entries, G_N_ELEMENTS (entries));
  g_action_map_add_action (self->actions, beside);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize view = 0; view < N_VIEWS; view++)
    {
      GtkButton *button =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (views[view].title), "has-frame", FALSE,
                        "action-target", g_variant_new_string (views[view].name), "action-name",
                        "views.first", NULL);
      gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (button)), PANGO_ELLIPSIZE_END);
      gtk_box_append (self->switcher, GTK_WIDGET (button));
    }
  gtk_menu_button_set_create_popup_func (self->second_title, fill_second_menu, NULL, NULL);
  dg_folding_bar_attach (self->first_bar);
  dg_folding_bar_attach (self->second_bar);
  dg_paned_keep_share (self->paned, "view-share", "table-share");
}
