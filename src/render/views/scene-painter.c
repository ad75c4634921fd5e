#include "render/views/scene-painter.h"

#include "layout/views/navigation.h"
#include "render/views/painter.h"
#include "render/views/view-text.h"

#define SCROLL_MARK_WIDTH 4.0

static void
paint_blank (const DgPainter *painter)
{
  const DgSize size = painter->scene->viewport.size;
  const DgView *view = painter->scene->view;
  DgTextSlot slot = { 12, size.height / 2 - 13, size.width - 24, DG_TEXT_CENTRE };
  dg_typesetter_draw (painter->typesetter, painter->cr, (DgFont){ 17, TRUE },
                      painter->palette->text, slot, dg_blank_get_heading (view->blank));
  slot.y += 26;
  dg_typesetter_draw (painter->typesetter, painter->cr, (DgFont){ 13, FALSE },
                      painter->palette->dim_text, slot, dg_blank_get_explanation (view->blank));
}

void
dg_paint_scene (cairo_t *cr, const DgScene *scene, const DgLook *look)
{
  g_autoptr (DgTypesetter) typesetter = dg_typesetter_new (look->font_family);
  g_autoptr (DgSearch) search = dg_search_new (look->search);
  const DgPainter painter = {
    cr, typesetter, dg_palette_get (look->dark), scene, scene->view->diff->deltas, search,
  };

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, ceil (scene->viewport.size.width), ceil (scene->viewport.size.height));
  cairo_clip (cr);
  dg_color_set_source (cr, painter.palette->background);
  cairo_paint (cr);
  if (scene->view->blank != DG_BLANK_NOT)
    paint_blank (&painter);
  else if (scene->view->options.kind == DG_VIEW_TREEMAP)
    dg_paint_treemap (&painter);
  else if (scene->view->options.kind == DG_VIEW_FLAME)
    dg_paint_flame (&painter);
  else
    dg_paint_graph (&painter);
  cairo_restore (cr);
}

static void
paint_minimap (cairo_t *cr, const DgView *view, DgViewport viewport, DgRect map, DgCamera camera,
               const DgPalette *palette)
{
  const DgGraph *graph = view->graph;
  const DgDeltas *deltas = view->diff->deltas;
  dg_fill_rounded (cr, map, 5, dg_color_with_alpha (palette->background, 0.94));

  for (DgId id = 0; id < graph->edges->len; id++)
    {
      const DgGraphEdge *edge = dg_graph_get_edge (graph, id);
      const DgPoint *points = dg_graph_get_points (graph, edge);
      cairo_new_sub_path (cr);
      for (guint32 i = 0; i < edge->n_points; i += 3)
        {
          const DgPoint point = dg_camera_map_point (camera, points[i]);
          cairo_line_to (cr, point.x, point.y);
        }
    }
  dg_draw_stroke (cr, DG_STROKE_SOLID, 0.7, palette->line, palette->background);
  for (DgId id = 0; id < graph->nodes->len; id++)
    {
      const DgGraphNode *node = dg_graph_get_node (graph, id);
      const DgChange change = dg_change_of_row (deltas, node->row, DG_INCLUSIVE);
      dg_fill_rounded (cr, dg_camera_map_rect (camera, node->rect), 1,
                       id == graph->centre ? palette->text
                                           : dg_get_change_fill (palette, deltas, change));
    }

  const DgRect seen =
      dg_rect_intersect (dg_camera_map_rect (dg_camera_between (viewport.camera, camera),
                                             dg_rect_from_size (viewport.size)),
                         map);
  dg_outline_rounded (cr, map, 5, 1, palette->line);
  dg_fill_rounded (cr, seen, 3, dg_color_with_alpha (palette->text, 0.07));
  dg_outline_rounded (cr, seen, 3, 1.2, palette->dim_text);
}

DgRect
dg_get_position_marks_bounds (const DgScene *scene, DgViewport viewport)
{
  const DgSize size = viewport.size;
  DgRect rect = { 0 };
  DgCamera camera;
  if (dg_view_get_minimap (scene->view, viewport, &rect, &camera) || scene->height <= size.height)
    return rect;
  const double length = fmin (fmax (size.height * size.height / scene->height, 20), size.height);
  const double travelled = -viewport.camera.offset.y / (scene->height - size.height);
  return (DgRect){ size.width - SCROLL_MARK_WIDTH - 2, travelled * (size.height - length),
                   SCROLL_MARK_WIDTH, length };
}

void
dg_paint_position_marks (cairo_t *cr, const DgScene *scene, DgViewport viewport, gboolean dark)
{
  const DgPalette *palette = dg_palette_get (dark);
  DgRect map;
  DgCamera camera;
  if (dg_view_get_minimap (scene->view, viewport, &map, &camera))
    paint_minimap (cr, scene->view, viewport, map, camera, palette);
  else
    dg_fill_rounded (cr, dg_get_position_marks_bounds (scene, viewport), 0,
                     dg_color_with_alpha (palette->text, 0.35));
}
