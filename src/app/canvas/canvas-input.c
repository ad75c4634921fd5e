/* What the pointer, touch and the keyboard do on the canvas. */
#include "app/canvas/canvas-private.h"
#include "app/widgets/wiring.h"
#include "layout/views/navigation.h"
#include "render/views/shape-text.h"

#define WHEEL_ZOOM 1.25
#define PIXELS_PER_NOTCH 40.0
#define DRAG_THRESHOLD 5.0

static DgPoint
from_widget (DgCanvas *self, double x, double y)
{
  const double scale = dg_canvas_get_text_scale (self);
  return (DgPoint){ x / scale, y / scale };
}

static gboolean
is_on_minimap (DgCanvas *self, DgPoint point)
{
  DgRect rect;
  DgCamera camera;
  return dg_canvas_get_view (self) != NULL &&
         dg_view_get_minimap (self->view, self->viewport, &rect, &camera) &&
         dg_rect_contains (rect, point);
}

static DgId
find_shape (DgCanvas *self, DgPoint point)
{
  return is_on_minimap (self, point) ? DG_NO_ID : dg_canvas_hit (self, point);
}

void
dg_canvas_update_hover (DgCanvas *self)
{
  const DgId hover =
      self->has_pointer && !self->dragged ? find_shape (self, self->pointer) : DG_NO_ID;
  if (hover != self->hover)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hover = hover;
}

static void
on_motion (DgCanvas *self, double x, double y)
{
  self->has_pointer = TRUE;
  self->pointer = from_widget (self, x, y);
  dg_canvas_update_hover (self);
}

static void
on_leave (DgCanvas *self)
{
  self->has_pointer = FALSE;
  dg_canvas_update_hover (self);
}

static gboolean
on_query_tooltip (DgCanvas *self, int x, int y, gboolean from_keyboard, GtkTooltip *tooltip)
{
  const DgScene *scene = dg_canvas_get_live_scene (self);
  const DgId index = from_keyboard ? self->cursor : find_shape (self, from_widget (self, x, y));
  if (scene == NULL || index == DG_NO_ID || self->dragged)
    return FALSE;

  const DgShape *shape = dg_scene_get_shape (scene, index);
  g_autofree char *name = dg_shape_dup_name (scene, shape);
  g_autofree char *details = dg_shape_dup_details (scene, shape);
  g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\n<small>%s</small>", name, details);
  gtk_tooltip_set_markup (tooltip, markup);
  /* The tooltip then follows the pointer, where a whole tile's would hang far below it. */
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });
  return TRUE;
}

static void
pan (DgCanvas *self, double dx, double dy)
{
  DgCamera camera = self->viewport.camera;
  camera.offset.x += dx;
  camera.offset.y += dy;
  dg_canvas_move_camera (self, camera);
}

static void
centre_on_minimap (DgCanvas *self, DgPoint point)
{
  DgRect rect;
  DgCamera map;
  if (dg_canvas_get_view (self) == NULL ||
      !dg_view_get_minimap (self->view, self->viewport, &rect, &map))
    return;
  point = dg_camera_map_point (dg_camera_between (map, self->viewport.camera), point);
  pan (self, self->viewport.size.width / 2 - point.x, self->viewport.size.height / 2 - point.y);
}

static void
on_drag_begin (DgCanvas *self, double x, double y)
{
  self->drag_start = from_widget (self, x, y);
  self->drag_offset = self->viewport.camera.offset;
  self->dragged = self->drags_minimap = is_on_minimap (self, self->drag_start);
  if (self->drags_minimap)
    centre_on_minimap (self, self->drag_start);
}

static void
on_drag_update (DgCanvas *self, double dx, double dy)
{
  const DgPoint moved = from_widget (self, dx, dy);
  if (!self->dragged && hypot (dx, dy) < DRAG_THRESHOLD)
    return;
  self->dragged = TRUE;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
  if (self->drags_minimap)
    centre_on_minimap (self,
                       (DgPoint){ self->drag_start.x + moved.x, self->drag_start.y + moved.y });
  else
    dg_canvas_move_camera (self, (DgCamera){ self->viewport.camera.zoom,
                                             { round (self->drag_offset.x + moved.x),
                                               round (self->drag_offset.y + moved.y) } });
}

static gboolean
on_scroll (DgCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  const GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  const gboolean is_wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  const double pixels = is_wheel ? PIXELS_PER_NOTCH : 1;

  /* A touchpad pinches to zoom, so its two-finger scrolling pans. */
  if ((keys & GDK_CONTROL_MASK) != 0 || (is_wheel && dy != 0 && (keys & GDK_SHIFT_MASK) == 0))
    dg_canvas_zoom_at (self, pow (WHEEL_ZOOM, -dy * pixels / PIXELS_PER_NOTCH), self->pointer);
  else
    pan (self, -dx * pixels, -dy * pixels);
  return TRUE;
}

static void
on_pinch_begin (DgCanvas *self, GdkEventSequence *sequence G_GNUC_UNUSED, GtkGesture *pinch)
{
  self->pinch_scale = 1;
  gtk_gesture_set_state (pinch, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (DgCanvas *self, double scale, GtkGesture *pinch)
{
  double x, y;
  if (scale > 0 && gtk_gesture_get_bounding_box_center (pinch, &x, &y))
    {
      dg_canvas_zoom_at (self, scale / self->pinch_scale, from_widget (self, x, y));
      self->pinch_scale = scale;
    }
}

static void
select_shape (DgCanvas *self, DgId index)
{
  dg_canvas_set_cursor (self, index);
  const DgShape *shape = dg_canvas_get_cursor (self);
  if (shape != NULL && shape->row != DG_NO_ID)
    g_signal_emit_by_name (self, "row-selected", shape->row);
}

static void
go_up (DgCanvas *self)
{
  if (self->view->tree != NULL && self->viewport.root != DG_ROOT_NODE)
    dg_canvas_set_root (self, dg_change_tree_get (self->view->tree, self->viewport.root)->parent);
}

/* Small shapes have no node to zoom into, so the camera closes in on them. */
static void
magnify (DgCanvas *self, DgRect rect)
{
  const DgSize size = self->viewport.size;
  const DgPoint centre = dg_rect_get_centre (rect);
  const gboolean is_flame = self->view->options.kind == DG_VIEW_FLAME;
  const double factor = is_flame ? size.width / rect.width
                                 : fmin (size.width / rect.width, size.height / rect.height);
  dg_canvas_zoom_at (self, fmax (0.8 * factor, 2), centre);
  pan (self, size.width / 2 - centre.x, is_flame ? 0 : size.height / 2 - centre.y);
}

void
dg_canvas_enter_cursor (DgCanvas *self)
{
  const DgShape *shape = dg_canvas_get_cursor (self);
  if (shape == NULL)
    return;
  const DgView *view = self->view;

  if (shape->kind == DG_SHAPE_OTHERS)
    magnify (self, dg_camera_map_rect (dg_canvas_get_lag (self), shape->rect));
  else if (shape->kind == DG_SHAPE_CALL)
    g_signal_emit_by_name (
        self, "row-activated",
        view->diff->comparison->calls[dg_graph_get_edge (view->graph, shape->item)->call].caller);
  else if (view->graph != NULL)
    g_signal_emit_by_name (self, "row-activated", shape->row);
  else if (view->options.kind == DG_VIEW_TREEMAP && shape->kind == DG_SHAPE_BOX)
    dg_canvas_set_root (self, dg_change_tree_get (view->tree, shape->item)->parent);
  else if (shape->item == self->viewport.root)
    go_up (self);
  else
    dg_canvas_set_root (self, shape->item);
}

static void
enter_selection (DgCanvas *self, const DgScene *scene)
{
  if (self->cursor == DG_NO_ID)
    dg_canvas_set_cursor (self, dg_scene_find_row (scene, self->selection));
  dg_canvas_enter_cursor (self);
}

static void
on_pressed (DgCanvas *self, int n_presses G_GNUC_UNUSED, double x G_GNUC_UNUSED,
            double y G_GNUC_UNUSED, GtkGesture *click)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  const DgScene *scene = dg_canvas_get_live_scene (self);
  /* The first click may have put another shape under the pointer. It also lays the window out anew,
   * upon which GTK 4.22 can cancel the second before its release. */
  if (dg_click_counter_add (&self->clicks, click) == 2 && self->awaits_second_click &&
      scene != NULL)
    enter_selection (self, scene);
  self->awaits_second_click = FALSE;
}

static void
on_released (DgCanvas *self, int n_presses G_GNUC_UNUSED, double x, double y)
{
  if (self->dragged || self->clicks.count > 1 || dg_canvas_get_live_scene (self) == NULL)
    return;

  select_shape (self, find_shape (self, from_widget (self, x, y)));
  const DgShape *shape = dg_canvas_get_cursor (self);
  if (shape == NULL)
    return;
  if (self->view->options.kind == DG_VIEW_FLAME || shape->kind == DG_SHAPE_GROUP ||
      shape->kind == DG_SHAPE_OTHERS)
    dg_canvas_enter_cursor (self);
  else
    self->awaits_second_click = TRUE;
}

static void
on_drag_end (DgCanvas *self)
{
  self->dragged = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
on_menu_press (DgCanvas *self, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  select_shape (self, find_shape (self, from_widget (self, x, y)));
  g_signal_emit_by_name (self, "menu-requested", x, y);
}

static void
on_secondary_press (DgCanvas *self, int n_press G_GNUC_UNUSED, double x, double y,
                    GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  on_menu_press (self, x, y);
}

static void
step (DgCanvas *self, const DgScene *scene, DgPoint direction)
{
  const DgId from =
      self->cursor != DG_NO_ID ? self->cursor : dg_scene_find_row (scene, self->selection);
  const DgId to = dg_scene_step (scene, from, direction);
  if (to == DG_NO_ID)
    {
      /* The next shape may be out of sight. */
      if (scene->view->tree != NULL)
        pan (self, -direction.x * PIXELS_PER_NOTCH, -direction.y * PIXELS_PER_NOTCH);
      return;
    }
  const DgRect rect =
      dg_camera_map_rect (dg_canvas_get_lag (self), dg_scene_get_shape (scene, to)->rect);
  select_shape (self, to);
  dg_canvas_move_camera (
      self, dg_viewport_reveal (self->viewport,
                                dg_rect_inset (rect, scene->view->graph != NULL ? -12 : 0)));
}

static void
request_menu_at_cursor (DgCanvas *self)
{
  const DgShape *shape = dg_canvas_get_cursor (self);
  const DgRect all = dg_rect_from_size (self->viewport.size);
  const DgPoint at =
      dg_rect_get_centre (shape != NULL ? dg_rect_intersect (shape->rect, all) : all);
  const double scale = dg_canvas_get_text_scale (self);
  g_signal_emit_by_name (self, "menu-requested", at.x * scale, at.y * scale);
}

static gboolean
on_key (DgCanvas *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType keys)
{
  const DgScene *scene = dg_canvas_get_live_scene (self);
  const gboolean shift = (keys & GDK_SHIFT_MASK) != 0;
  const DgPoint direction = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                              (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
  const gboolean is_arrow = direction.x != 0 || direction.y != 0;
  if ((keys & (GDK_ALT_MASK | GDK_CONTROL_MASK)) != 0)
    return FALSE;
  /* An arrow that came too early must not move the focus away. */
  if (scene == NULL)
    return is_arrow;

  if (is_arrow && shift)
    pan (self, -direction.x * 2 * PIXELS_PER_NOTCH, -direction.y * 2 * PIXELS_PER_NOTCH);
  else if (is_arrow)
    step (self, scene, direction);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    pan (self, 0, (key == GDK_KEY_Page_Up ? 0.8 : -0.8) * self->viewport.size.height);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    enter_selection (self, scene);
  else if (key == GDK_KEY_BackSpace)
    go_up (self);
  else if (key == GDK_KEY_Escape && self->selection != DG_NO_ID)
    g_signal_emit_by_name (self, scene->view->graph != NULL ? "row-activated" : "row-selected",
                           DG_NO_ID);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && shift))
    request_menu_at_cursor (self);
  else
    return FALSE;
  return TRUE;
}

void
dg_canvas_add_controllers (DgCanvas *self)
{
  gpointer motion =
      dg_widget_listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);

  /* The controller that was added last runs first: a release has to see that there was a drag. */
  gpointer drag =
      dg_widget_listen (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gpointer click =
      dg_widget_listen (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);

  gtk_gesture_single_set_button (
      dg_widget_listen (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_secondary_press)),
      GDK_BUTTON_SECONDARY);
  gtk_gesture_single_set_touch_only (
      dg_widget_listen (self, gtk_gesture_long_press_new (), "pressed", G_CALLBACK (on_menu_press)),
      TRUE);
  gpointer pinch =
      dg_widget_listen (self, gtk_gesture_zoom_new (), "scale-changed", G_CALLBACK (on_pinch));
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  dg_widget_listen (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK (on_scroll));
  dg_widget_listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));

  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}
