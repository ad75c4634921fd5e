/* Puts the painted frame on the screen, with what changes faster than frames do on top of it. */
#include "app/canvas/canvas-private.h"
#include "app/widgets/drawing.h"
#include "app/widgets/style.h"

static void
add_ring (GtkSnapshot *snapshot, DgRect rect, float radius, float width, DgColor color)
{
  if (dg_rect_is_empty (rect))
    return;
  const graphene_rect_t bounds = dg_rect_to_graphene (rect);
  const GdkRGBA rgba = dg_color_to_rgba (color);
  GskRoundedRect outline;
  gsk_rounded_rect_init_from_rect (&outline, &bounds,
                                   (float) fmin (radius, fmin (rect.width, rect.height) / 2));
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ rgba, rgba, rgba, rgba });
}

static void
outline_shape (DgCanvas *self, GtkSnapshot *snapshot, DgId index, float width, DgColor color)
{
  const DgScene *scene = self->painted->scene;
  const DgRect near = dg_rect_inset (dg_rect_from_size (self->viewport.size), -16);
  DgRect rect = dg_rect_intersect (
      dg_camera_map_rect (dg_canvas_get_lag (self), dg_scene_get_shape (scene, index)->rect), near);
  if (dg_rect_is_empty (rect))
    return;
  if (scene->view->graph != NULL)
    {
      add_ring (snapshot, dg_rect_inset (rect, -1), (float) (8 * self->viewport.camera.zoom.x),
                width, color);
      return;
    }
  /* Tiles and frames are painted on whole pixels, with a gap of one after them. */
  add_ring (snapshot, dg_rect_snap (rect, 1), 3, width, color);
}

static void
add_overlays (DgCanvas *self, GtkSnapshot *snapshot, const DgScene *scene, const DgPalette *palette)
{
  if (self->hover != DG_NO_ID)
    outline_shape (self, snapshot, self->hover, 1.5F, dg_color_with_alpha (palette->text, 0.55));
  for (DgId index = 0; index < scene->shapes->len; index++)
    {
      const DgId row = dg_scene_get_shape (scene, index)->row;
      if (index == self->cursor || (row != DG_NO_ID && row == self->selection))
        outline_shape (self, snapshot, index, 2, palette->text);
    }

  const DgRect marks = dg_get_position_marks_bounds (scene, self->viewport);
  if (!dg_rect_is_empty (marks))
    {
      const graphene_rect_t bounds = dg_rect_to_graphene (dg_rect_inset (marks, -1));
      cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);
      dg_paint_position_marks (cr, scene, self->viewport, palette->dark);
      cairo_destroy (cr);
    }
}

void
dg_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DgCanvas *self = DG_CANVAS (widget);
  const DgPalette *palette = dg_style_get_palette ();
  const float scale = (float) dg_canvas_get_text_scale (self);
  const DgRect all = dg_rect_from_size (self->viewport.size);

  gtk_snapshot_scale (snapshot, scale, scale);
  dg_snapshot_fill (snapshot, palette->background, all);
  if (self->painted == NULL)
    return;

  const graphene_rect_t bounds = dg_rect_to_graphene (dg_camera_map_rect (
      dg_canvas_get_lag (self), dg_rect_from_size (self->painted->scene->viewport.size)));
  gtk_snapshot_append_texture (snapshot, self->texture, &bounds);
  if (dg_canvas_get_live_scene (self) != NULL)
    add_overlays (self, snapshot, self->painted->scene, palette);
  if (gtk_widget_has_visible_focus (widget) && dg_canvas_get_cursor (self) == NULL)
    add_ring (snapshot, all, 4, 2, dg_color_with_alpha (palette->cool_text, 0.5));
}
