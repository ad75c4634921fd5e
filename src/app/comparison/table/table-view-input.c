#include "app/comparison/table/table-view-private.h"
#include "app/widgets/wiring.h"
#include "report/table/tree-lines.h"

void
dg_table_view_place_cursor (DgTableView *self, guint32 position)
{
  self->cursor = self->anchor = position;
  gtk_bitset_remove_all (self->selection);
  if (position != DG_NO_ID)
    gtk_bitset_add (self->selection, position);
}

void
dg_table_view_select_row (DgTableView *self, DgId row)
{
  const gboolean is_current = dg_table_view_is_current (self);
  const gboolean is_there =
      is_current && self->cursor != DG_NO_ID && self->layout.table->lines[self->cursor].row == row;
  self->selected_row = row;
  /* Rows of a replaced comparison keep their cursor, which is where the next table puts its own. */
  if (is_current && !is_there)
    dg_table_view_place_cursor (self, dg_table_find_row (self->layout.table, row));
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
dg_table_view_announce_cursor (DgTableView *self)
{
  const DgId row =
      self->cursor != DG_NO_ID ? self->layout.table->lines[self->cursor].row : DG_NO_ID;
  if (row == DG_NO_ID || !dg_table_view_is_current (self))
    return;
  self->selected_row = row;
  g_signal_emit_by_name (self, "row-selected", row);
}

/* Shift extends the selection from its anchor, and Ctrl adds or removes one line. */
static void
move_cursor (DgTableView *self, guint32 position, GdkModifierType modifiers)
{
  if ((modifiers & GDK_SHIFT_MASK) != 0 && self->anchor != DG_NO_ID)
    {
      gtk_bitset_remove_all (self->selection);
      gtk_bitset_add_range_closed (self->selection, MIN (self->anchor, position),
                                   MAX (self->anchor, position));
    }
  else if ((modifiers & GDK_CONTROL_MASK) == 0)
    dg_table_view_place_cursor (self, position);
  else if (!gtk_bitset_remove (self->selection, position))
    gtk_bitset_add (self->selection, position);
  self->cursor = position;
  dg_table_view_reveal_cursor (self);
  dg_table_view_announce_cursor (self);
}

static DgOutline
get_cursor_outline (DgTableView *self)
{
  return self->cursor != DG_NO_ID ? dg_table_get_outline (self->layout.table, self->cursor)
                                  : (DgOutline){ 0 };
}

/* Whether the cursor is on a line that only holds others. */
static gboolean
is_on_heading (DgTableView *self)
{
  return get_cursor_outline (self).can_open &&
         self->layout.table->lines[self->cursor].row == DG_NO_ID;
}

static void
toggle_cursor (DgTableView *self)
{
  self->wants_cursor = FALSE;
  dg_table_toggle (self->layout.table, self->cursor, &self->query);
  dg_table_view_refresh (self);
}

static void
activate_cursor (DgTableView *self)
{
  if (is_on_heading (self))
    toggle_cursor (self);
  else if (self->cursor != DG_NO_ID && dg_table_view_is_current (self))
    {
      const DgTableLine line = self->layout.table->lines[self->cursor];
      const gboolean is_event = self->layout.table->query.kind == DG_TABLE_EVENTS;
      g_signal_emit_by_name (self, "row-activated", is_event ? line.item : line.row);
    }
}

/* Whether a click at @x in the cursor's line opens or closes it. */
static gboolean
hits_expander (DgTableView *self, double x)
{
  const DgOutline outline = get_cursor_outline (self);
  x += gtk_adjustment_get_value (self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  const int index = dg_table_layout_find_column (&self->layout, x);
  return is_on_heading (self) ||
         (outline.can_open && index >= 0 &&
          self->layout.columns.items[index].quantity == DG_QUANTITY_NAME &&
          x < dg_table_layout_get_indent (&self->layout, index, outline.level) + DG_EXPANDER_WIDTH);
}

/* A tooltip would cover the menu. */
static void
on_menu_toggled (DgTableView *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_has_tooltip (self->rows->pdata[i], !gtk_widget_get_visible (self->menu));
}

static void
show_menu (DgTableView *self, int x, int y)
{
  if (self->menu_model == NULL)
    return;
  if (self->menu == NULL)
    {
      self->menu = gtk_popover_menu_new_from_model (self->menu_model);
      gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
      gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
      gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
      g_signal_connect_swapped (self->menu, "notify::visible", G_CALLBACK (on_menu_toggled), self);
    }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
on_pressed (DgTableView *self, int n_presses G_GNUC_UNUSED, double x, double y, GtkGesture *gesture)
{
  GtkEventController *controller = GTK_EVENT_CONTROLLER (gesture);
  const gboolean is_primary =
      gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_PRIMARY;
  const GdkModifierType modifiers = gtk_event_controller_get_current_event_state (controller) &
                                    (GDK_SHIFT_MASK | GDK_CONTROL_MASK);
  /* The first click may have put another line, or the headings, under the pointer. */
  if (dg_click_counter_add (&self->clicks, gesture) == 2 && is_primary && modifiers == 0)
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      if (!hits_expander (self, x))
        activate_cursor (self);
      return;
    }

  GtkWidget *row = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  const guint32 position =
      DG_IS_TABLE_ROW (row) ? dg_table_row_get_position (DG_TABLE_ROW (row)) : DG_NO_ID;
  if (position == DG_NO_ID)
    {
      self->clicks = (DgClickCounter){ 0 };
      return;
    }
  gtk_widget_grab_focus (row);
  if (gdk_event_triggers_context_menu (gtk_event_controller_get_current_event (controller)))
    {
      if (!gtk_bitset_contains (self->selection, position))
        move_cursor (self, position, 0);
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      show_menu (self, (int) x, (int) y);
    }
  else if (is_primary)
    {
      move_cursor (self, position, modifiers);
      if (modifiers == 0 && hits_expander (self, x))
        toggle_cursor (self);
    }
}

static gboolean
has_line_focus (DgTableView *self)
{
  GtkWidget *child = gtk_widget_get_focus_child (GTK_WIDGET (self));
  return child == NULL || DG_IS_TABLE_ROW (child);
}

/* How many lines @key moves the cursor; 0 for other keys. */
static gint64
get_step (DgTableView *self, guint key)
{
  const int page =
      (gtk_widget_get_height (GTK_WIDGET (self)) - self->header_height) / self->layout.row_height;
  switch (key)
    {
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
      return -1;
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
      return 1;
    case GDK_KEY_Page_Up:
    case GDK_KEY_KP_Page_Up:
      return -MAX (page, 1);
    case GDK_KEY_Page_Down:
    case GDK_KEY_KP_Page_Down:
      return MAX (page, 1);
    case GDK_KEY_Home:
    case GDK_KEY_KP_Home:
      return -(gint64) G_MAXUINT32;
    case GDK_KEY_End:
    case GDK_KEY_KP_End:
      return G_MAXUINT32;
    default:
      return 0;
    }
}

static void
move_by (DgTableView *self, gint64 step, GdkModifierType modifiers)
{
  const gint64 target = (self->cursor == DG_NO_ID ? -1 : (gint64) self->cursor) + step;
  move_cursor (self, (guint32) CLAMP (target, 0, (gint64) dg_table_view_count_lines (self) - 1),
               modifiers);
}

/* Opens or closes a line. In a tree it then goes to the child or the parent, and elsewhere it
 * scrolls sideways. */
static void
move_sideways (DgTableView *self, gboolean forward)
{
  const DgTable *table = self->layout.table;
  const DgOutline outline = get_cursor_outline (self);
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_HORIZONTAL];
  if (outline.can_open && outline.is_open != forward)
    toggle_cursor (self);
  else if (table->tree != NULL && (forward ? outline.is_open : outline.level > 0))
    {
      guint32 position = forward ? self->cursor + 1 : self->cursor;
      while (!forward && dg_table_get_outline (table, position).level >= outline.level)
        position--;
      move_cursor (self, position, 0);
    }
  else
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) +
                                              (forward ? 2 : -2) * self->layout.bar_width);
}

static gboolean
on_key_pressed (DgTableView *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType modifiers)
{
  if (!has_line_focus (self) || dg_table_view_count_lines (self) == 0 ||
      (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  const gint64 step = get_step (self, key);
  GtkWidget *row = dg_table_view_get_cursor_row (self);
  graphene_point_t corner = { 0, (float) self->header_height };
  if (step != 0)
    move_by (self, step, modifiers);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_sideways (self, key == GDK_KEY_Right);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    activate_cursor (self);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK) != 0))
    {
      if (row == NULL || gtk_widget_compute_point (
                             row, GTK_WIDGET (self),
                             &GRAPHENE_POINT_INIT (0, (float) self->layout.row_height), &corner))
        show_menu (self, DG_NAME_PADDING, (int) corner.y);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
focus_lines (DgTableView *self)
{
  GtkWidget *row = dg_table_view_get_cursor_row (self);
  return gtk_widget_grab_focus (row != NULL ? row : GTK_WIDGET (self));
}

void
dg_table_view_enter (DgTableView *self)
{
  focus_lines (self);
  if (dg_table_view_count_lines (self) > 0)
    move_by (self, 0, 0);
}

/* The headings are one stop, and the lines the next. */
static gboolean
dg_table_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  DgTableView *self = DG_TABLE_VIEW (widget);
  GtkWidget *child = gtk_widget_get_focus_child (widget);
  const gboolean backward = direction == GTK_DIR_TAB_BACKWARD || direction == GTK_DIR_UP;
  if (child != NULL && child == self->menu)
    return gtk_widget_child_focus (child, direction);
  if (child == self->header)
    return gtk_widget_child_focus (child, direction) ||
           ((direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_DOWN) && focus_lines (self));
  if (child != NULL || gtk_widget_is_focus (widget))
    return backward && gtk_widget_child_focus (self->header, direction);
  return (!backward && gtk_widget_child_focus (self->header, direction)) || focus_lines (self);
}

static void
on_sort (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter)
{
  DgTableView *self = DG_TABLE_VIEW (widget);
  const guint index = g_variant_get_uint32 (parameter);
  if (index >= self->layout.columns.n_items)
    return;
  /* What is on screen may be a stand-in for a column that this comparison lacks. */
  if (!self->outdated && !self->working)
    {
      self->query.sort = self->layout.table->query.sort;
      self->query.order = self->layout.table->query.order;
    }
  self->wants_cursor = FALSE;
  dg_table_query_sort_by (dg_table_view_edit_query (self), self->layout.columns.items[index]);
}

static void
on_copy (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  dg_table_view_copy (DG_TABLE_VIEW (widget));
}

static void
on_follow (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  DgTableView *self = DG_TABLE_VIEW (widget);
  const DgTable *table = self->layout.table;
  if (dg_table_view_count_lines (self) == 0 || table->tree == NULL)
    return;
  self->query.follows = TRUE;
  self->query.follow_from =
      dg_tree_get_key (table->tree, table->lines[self->cursor != DG_NO_ID ? self->cursor : 0].item);
  dg_table_view_refresh (self);
}

static void
on_select_all (GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED)
{
  DgTableView *self = DG_TABLE_VIEW (widget);
  gtk_bitset_add_range (self->selection, 0, dg_table_view_count_lines (self));
  dg_table_view_update_rows (self, FALSE);
}

void
dg_table_view_class_init_input (GtkWidgetClass *widget_class)
{
  widget_class->focus = dg_table_view_focus;
  gtk_widget_class_install_action (widget_class, "table.sort", "u", on_sort);
  gtk_widget_class_install_action (widget_class, "table.copy", NULL, on_copy);
  gtk_widget_class_install_action (widget_class, "table.select-all", NULL, on_select_all);
  gtk_widget_class_install_action (widget_class, "table.follow", NULL, on_follow);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_asterisk, 0, "table.follow", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Multiply, 0, "table.follow", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "table.copy",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_a, GDK_CONTROL_MASK,
                                       "table.select-all", NULL);
}

void
dg_table_view_init_input (DgTableView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  dg_widget_listen (self, click, "pressed", G_CALLBACK (on_pressed));

  dg_widget_listen (self, gtk_event_controller_key_new (), "key-pressed",
                    G_CALLBACK (on_key_pressed));
}
