/* The actions "canvas.*" of a pane, with their menus and keys. */
#include <glib/gi18n.h>

#include "app/canvas/canvas-pane-private.h"
#include "app/compat/shared-menu.h"
#include "app/widgets/wiring.h"

#define ZOOM_STEP 1.5

static void
on_option (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  DgCanvasPane *self = user_data;
  const char *name = g_action_get_name (G_ACTION (action));
  const char *value = g_variant_get_string (state, NULL);
  DgViewOptions *options = &self->options;

  if (g_str_equal (name, "area"))
    options->area = g_str_equal (value, "cost") ? DG_AREA_COST : DG_AREA_CHANGE;
  else if (g_str_equal (name, "grouping"))
    options->grouping = g_str_equal (value, "class") ? DG_TILES_BY_CLASS : DG_TILES_BY_FILE;
  else if (g_str_equal (name, "side"))
    options->side = g_str_equal (value, "before") ? DG_BEFORE : DG_AFTER;
  else if (g_str_equal (name, "depth"))
    options->depth = (guint32) g_ascii_strtoull (value, NULL, 10);
  else
    options->cut_off =
        g_str_equal (value, "fit") ? DG_CUT_OFF_TO_FIT : g_ascii_strtod (value, NULL) / 100;
  g_simple_action_set_state (action, state);
  dg_canvas_pane_invalidate (self);
}

static void
on_inverted (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  DgCanvasPane *self = user_data;
  self->options.is_inverted = g_variant_get_boolean (state);
  g_simple_action_set_state (action, state);
  dg_canvas_set_root (self->canvas, DG_ROOT_NODE);
  dg_canvas_pane_invalidate (self);
}

static void
on_root (GSimpleAction *action G_GNUC_UNUSED, GVariant *node, gpointer user_data)
{
  DgCanvasPane *self = user_data;
  dg_canvas_set_root (self->canvas, g_variant_get_uint32 (node));
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
on_zoom (GSimpleAction *action, GVariant *parameter G_GNUC_UNUSED, gpointer user_data)
{
  const gboolean closer = g_str_equal (g_action_get_name (G_ACTION (action)), "zoom-in");
  dg_canvas_zoom (DG_CANVAS_PANE (user_data)->canvas, closer ? ZOOM_STEP : 1 / ZOOM_STEP);
}

static void
on_fit (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer user_data)
{
  dg_canvas_fit (DG_CANVAS_PANE (user_data)->canvas);
}

static void
on_enter (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
          gpointer user_data)
{
  dg_canvas_enter_cursor (DG_CANVAS_PANE (user_data)->canvas);
}

static DgId
get_cursor_row (DgCanvasPane *self)
{
  const DgShape *shape = dg_canvas_get_cursor (self->canvas);
  return shape != NULL ? shape->row : DG_NO_ID;
}

static void
on_merge (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
          gpointer user_data)
{
  DgCanvasPane *self = user_data;
  self->options.focus = get_cursor_row (self);
  dg_canvas_set_root (self->canvas, DG_ROOT_NODE);
  dg_canvas_pane_invalidate (self);
}

static void
on_overview (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
             gpointer user_data)
{
  DgCanvasPane *self = user_data;
  if (self->options.kind == DG_VIEW_GRAPH)
    {
      dg_document_activate (self->document, DG_NO_ID);
      return;
    }
  self->options.focus = DG_NO_ID;
  dg_canvas_set_root (self->canvas, DG_ROOT_NODE);
  dg_canvas_pane_invalidate (self);
}

/* The function at the cursor is the selected one. */
static void
on_copy_name (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
              gpointer user_data)
{
  gtk_widget_activate_action (user_data, "page.copy-name", NULL);
}

static void
on_copy (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer user_data)
{
  dg_canvas_pane_copy (user_data);
}

static void
on_export (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED,
           gpointer user_data)
{
  dg_canvas_pane_export (user_data);
}

void
dg_canvas_pane_update_actions (DgCanvasPane *self)
{
  const DgViewKind kind = self->options.kind;
  const DgShape *cursor = dg_canvas_get_cursor (self->canvas);
  const gboolean has_row = get_cursor_row (self) != DG_NO_ID;
  const gboolean compares = self->diff != NULL && !self->diff->comparison->single;
  const gboolean has_flames = kind == DG_VIEW_FLAME && self->diff != NULL &&
                              dg_view_check_calls (self->diff) == DG_BLANK_NOT;

  dg_enable_action (self->actions, "zoom-into", cursor != NULL && kind != DG_VIEW_GRAPH);
  dg_enable_action (self->actions, "centre", has_row && kind == DG_VIEW_GRAPH);
  dg_enable_action (self->actions, "merge", has_row && kind == DG_VIEW_FLAME);
  dg_enable_action (self->actions, "copy-name", has_row);
  gtk_widget_set_visible (self->overview, self->options.focus != DG_NO_ID);
  gtk_widget_set_visible (self->area_switch, kind == DG_VIEW_TREEMAP && compares);
  gtk_widget_set_visible (self->inverted, has_flames);
  gtk_widget_set_visible (self->side_switch, has_flames && compares);
  gtk_widget_set_tooltip_text (
      GTK_WIDGET (self->legend),
      has_flames && !dg_comparison_has_stacks (self->diff->comparison)
          ? _ ("These profiles record calls, not stacks. The cost of a function with several "
               "callers is divided among them in proportion, and recursion is folded into the "
               "outermost call.")
          : NULL);
}

static void
on_menu_requested (DgCanvasPane *self, double x, double y)
{
  graphene_point_t point;
  if (!gtk_widget_compute_point (GTK_WIDGET (self->canvas),
                                 gtk_widget_get_parent (GTK_WIDGET (self->context_menu)),
                                 &GRAPHENE_POINT_INIT ((float) x, (float) y), &point))
    return;
  dg_canvas_pane_update_actions (self);
  gtk_popover_set_pointing_to (self->context_menu,
                               &(GdkRectangle){ (int) point.x, (int) point.y, 1, 1 });
  gtk_popover_popup (self->context_menu);
}

static void
add_keys (DgCanvasPane *self)
{
  static const char *const keys[][2] = {
    { "plus|equal|KP_Add|<Control>plus|<Control>equal", "canvas.zoom-in" },
    { "minus|KP_Subtract|<Control>minus", "canvas.zoom-out" },
    { "0|Home|<Control>0", "canvas.fit" },
    { "<Control>c", "canvas.copy" },
  };
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (shortcuts),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i][0]),
                          gtk_named_action_new (keys[i][1])));
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), shortcuts);
}

void
dg_canvas_pane_add_actions (DgCanvasPane *self)
{
  static const GActionEntry entries[] = {
    { .name = "area", .parameter_type = "s", .state = "'change'", .change_state = on_option },
    { .name = "grouping", .parameter_type = "s", .state = "'file'", .change_state = on_option },
    { .name = "side", .parameter_type = "s", .state = "'after'", .change_state = on_option },
    { .name = "depth", .parameter_type = "s", .state = "'2'", .change_state = on_option },
    { .name = "cut-off", .parameter_type = "s", .state = "'fit'", .change_state = on_option },
    { .name = "inverted", .state = "false", .change_state = on_inverted },
    { .name = "root", .parameter_type = "u", .activate = on_root },
    { .name = "zoom-in", .activate = on_zoom },
    { .name = "zoom-out", .activate = on_zoom },
    { .name = "fit", .activate = on_fit },
    { .name = "zoom-into", .activate = on_enter },
    { .name = "centre", .activate = on_enter },
    { .name = "merge", .activate = on_merge },
    { .name = "overview", .activate = on_overview },
    { .name = "copy-name", .activate = on_copy_name },
    { .name = "copy", .activate = on_copy },
    { .name = "export", .activate = on_export },
  };
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas", G_ACTION_GROUP (self->actions));
  gtk_widget_insert_action_group (self->controls, "canvas", G_ACTION_GROUP (self->actions));

  g_autoptr (GMenu) menu = g_menu_new ();
  if (self->options.kind != DG_VIEW_FLAME)
    g_menu_append_section (menu, NULL,
                           dg_shared_menu_get (self->options.kind == DG_VIEW_GRAPH
                                                   ? "canvas/graph_menu"
                                                   : "canvas/treemap_menu"));
  g_menu_append_section (menu, NULL, dg_shared_menu_get ("canvas/common_menu"));
  gtk_menu_button_set_menu_model (self->menu_button, G_MENU_MODEL (menu));

  add_keys (self);
  g_signal_connect_object (self->canvas, "menu-requested", G_CALLBACK (on_menu_requested), self,
                           G_CONNECT_SWAPPED);
}

void
dg_canvas_pane_remove_actions (DgCanvasPane *self)
{
  /* The controls may outlive the pane. */
  gtk_widget_insert_action_group (self->controls, "canvas", NULL);
  g_clear_object (&self->actions);
}
