/* Which part of its view the canvas shows. */
#include "app/canvas/canvas-private.h"
#include "layout/views/navigation.h"

#define SLIDE_MS 280

static void
stop_slide (DgCanvas *self)
{
  if (adw_animation_get_state (self->slide) == ADW_ANIMATION_PLAYING)
    adw_animation_pause (self->slide);
}

static void
go_home (DgCanvas *self)
{
  stop_slide (self);
  self->at_home = TRUE;
  if (self->view != NULL)
    self->viewport.camera = dg_view_get_home_camera (self->view, self->viewport.size);
  dg_canvas_request_frame (self);
}

static void
confine_camera (DgCanvas *self)
{
  const DgScene *scene = dg_canvas_get_live_scene (self);
  self->viewport.camera =
      dg_view_confine_camera (self->view, self->viewport, scene != NULL ? scene->height : 0);
  dg_canvas_request_frame (self);
}

void
dg_canvas_move_camera (DgCanvas *self, DgCamera camera)
{
  if (dg_canvas_get_view (self) == NULL || self->view->blank != DG_BLANK_NOT)
    return;
  stop_slide (self);
  self->at_home = FALSE;
  self->viewport.camera = camera;
  confine_camera (self);
}

void
dg_canvas_zoom_at (DgCanvas *self, double factor, DgPoint anchor)
{
  if (dg_canvas_get_view (self) != NULL)
    dg_canvas_move_camera (self, dg_view_zoom_camera (self->view, self->viewport, factor, anchor));
}

void
dg_canvas_zoom (DgCanvas *self, double factor)
{
  const DgShape *cursor = dg_canvas_get_cursor (self);
  const DgRect all = dg_rect_from_size (self->viewport.size);
  const DgRect seen =
      cursor == NULL
          ? all
          : dg_rect_intersect (dg_camera_map_rect (dg_canvas_get_lag (self), cursor->rect), all);
  dg_canvas_zoom_at (self, factor, dg_rect_get_centre (dg_rect_is_empty (seen) ? all : seen));
}

void
dg_canvas_set_root (DgCanvas *self, DgId node)
{
  if (dg_canvas_get_view (self) == NULL || self->view->tree == NULL ||
      node >= self->view->tree->nodes->len)
    return;
  self->viewport.root = node;
  go_home (self);
}

void
dg_canvas_fit (DgCanvas *self)
{
  if (dg_canvas_get_view (self) != NULL && self->view->graph != NULL)
    dg_canvas_move_camera (self, dg_view_get_fitted_camera (self->view, self->viewport.size));
  else
    dg_canvas_set_root (self, DG_ROOT_NODE);
}

static void
on_slide (double remaining, gpointer user_data)
{
  DgCanvas *self = user_data;
  if (self->view == NULL)
    return;
  self->viewport.camera = dg_view_get_home_camera (self->view, self->viewport.size);
  self->viewport.camera.offset.x += remaining * self->slide_from.x;
  self->viewport.camera.offset.y += remaining * self->slide_from.y;
  dg_canvas_request_frame (self);
}

/* The new centre starts where it was on the screen, so that the eye can follow it. */
static void
slide_graph (DgCanvas *self)
{
  const DgScene *old = dg_canvas_get_scene (self);
  const DgGraphNode *centre = dg_graph_get_node (self->view->graph, self->view->graph->centre);
  const gboolean has_same_rows =
      old != NULL && old->view->diff->comparison == self->view->diff->comparison;
  const DgId shape = has_same_rows ? dg_scene_find_row (old, centre->row) : DG_NO_ID;
  if (shape == DG_NO_ID || old->view->options.focus == self->view->options.focus)
    {
      go_home (self);
      return;
    }

  const DgPoint was = dg_rect_get_centre (dg_scene_get_shape (old, shape)->rect);
  const DgPoint home = dg_camera_map_point (
      dg_view_get_home_camera (self->view, self->viewport.size), dg_rect_get_centre (centre->rect));
  self->at_home = TRUE;
  self->slide_from = (DgPoint){ was.x - home.x, was.y - home.y };
  on_slide (1, self);
  adw_animation_play (self->slide);
}

void
dg_canvas_start_camera (DgCanvas *self)
{
  if (self->view != NULL && self->view->graph != NULL)
    slide_graph (self);
  else
    go_home (self);
}

void
dg_canvas_resize_camera (DgCanvas *self, DgSize size)
{
  self->viewport.size = size;
  if (self->at_home || self->view == NULL)
    go_home (self);
  else
    confine_camera (self);
}

void
dg_canvas_init_camera (DgCanvas *self)
{
  self->viewport.camera = DG_CAMERA_IDENTITY;
  self->slide = adw_timed_animation_new (GTK_WIDGET (self), 1, 0, SLIDE_MS,
                                         adw_callback_animation_target_new (on_slide, self, NULL));
}
