/* What the parts of the canvas share. Points are in the viewport's units unless they say so. */
#pragma once

#include "app/canvas/canvas.h"
#include "app/widgets/click-counter.h"
#include "jobs/pictures/picture-job.h"

struct _DgCanvas
{
  GtkWidget parent_instance;

  DgView *view;
  gboolean frozen;
  DgViewport viewport;
  /* The user has not moved the camera, so it follows the canvas's size. */
  gboolean at_home;
  AdwAnimation *slide;
  DgPoint slide_from;

  DgPaintedScene *painted;
  GdkTexture *texture;
  /* Set while a frame is being painted. */
  GCancellable *painting;
  gboolean needs_frame;

  char *search;
  char *font_family;
  DgId selection;
  /* Shapes of the painted scene. */
  DgId hover;
  DgId cursor;

  gboolean has_pointer;
  DgPoint pointer;
  DgClickCounter clicks;
  /* The last click chose a shape, which a second one enters. */
  gboolean awaits_second_click;
  gboolean dragged;
  gboolean drags_minimap;
  DgPoint drag_start;
  DgPoint drag_offset;
  double pinch_scale;
};

/* The painted scene, if it is of the current view and root. */
const DgScene *dg_canvas_get_live_scene (DgCanvas *self);
/* From the painted scene to the viewport. */
DgCamera dg_canvas_get_lag (DgCanvas *self);
DgId dg_canvas_hit (DgCanvas *self, DgPoint point);
void dg_canvas_set_cursor (DgCanvas *self, DgId shape);
void dg_canvas_request_frame (DgCanvas *self);

/* canvas-camera.c */
void dg_canvas_init_camera (DgCanvas *self);
/* For a new view. */
void dg_canvas_start_camera (DgCanvas *self);
void dg_canvas_resize_camera (DgCanvas *self, DgSize size);
void dg_canvas_move_camera (DgCanvas *self, DgCamera camera);
void dg_canvas_zoom_at (DgCanvas *self, double factor, DgPoint anchor);

/* canvas-input.c */
void dg_canvas_add_controllers (DgCanvas *self);
void dg_canvas_update_hover (DgCanvas *self);
/* canvas-snapshot.c */
void dg_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot);
