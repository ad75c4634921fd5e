/* Paints in the graph's own coordinates, so that text and lines zoom with it. */
#include "render/views/graph-labels.h"
#include "render/views/painter.h"
#include "render/views/shape-text.h"

#define RADIUS 7.0
#define MIN_EDGE_WIDTH 1.2
#define MAX_EDGE_WIDTH 6.5
#define MIN_TEXT_ZOOM 0.3

static double
get_size (const DgPainter *painter, DgChange change)
{
  return painter->deltas->comparison->single ? dg_change_get_extent (change)
                                             : fabs ((double) change.signal);
}

static DgStroke
get_stroke (const DgPainter *painter, const DgShape *shape, const DgGraphEdge *edge)
{
  if (edge->n_skipped > 0)
    return DG_STROKE_DOTTED;
  const DgPresence presence = dg_painter_get_presence (painter, shape);
  return presence == DG_PRESENCE_ADDED     ? DG_STROKE_DOUBLE
         : presence == DG_PRESENCE_REMOVED ? DG_STROKE_DASHED
                                           : DG_STROKE_SOLID;
}

static void
paint_edge (const DgPainter *painter, const DgShape *shape, double largest)
{
  const DgPalette *palette = painter->palette;
  const DgGraph *graph = painter->scene->view->graph;
  const DgGraphEdge *edge = dg_graph_get_edge (graph, shape->item);
  const DgPoint *points = dg_graph_get_points (graph, edge);
  const double strength = sqrt (get_size (painter, shape->change) / largest);
  const double width = MIN_EDGE_WIDTH + strength * (MAX_EDGE_WIDTH - MIN_EDGE_WIDTH);
  const DgColor neutral = dg_color_mix (palette->line, palette->dim_text, 0.45);
  const DgColor full = shape->change.signal > 0 ? palette->warm : palette->cool;
  const DgColor color =
      shape->change.signal == 0 ? neutral : dg_color_mix (neutral, full, fmin (0.5 + strength, 1));

  cairo_move_to (painter->cr, points[0].x, points[0].y);
  for (guint32 i = 1; i + 2 < edge->n_points; i += 3)
    cairo_curve_to (painter->cr, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y,
                    points[i + 2].x, points[i + 2].y);
  dg_draw_stroke (painter->cr, get_stroke (painter, shape, edge), width, color,
                  palette->background);

  const DgPoint end = points[edge->n_points - 1];
  const DgPoint control = points[edge->n_points - 2];
  const double angle = atan2 (end.y - control.y, end.x - control.x);
  dg_draw_arrowhead (
      painter->cr, (DgPoint){ end.x - cos (angle) / 2, end.y - sin (angle) / 2 },
      (DgPoint){ end.x + DG_ARROW_LENGTH * cos (angle), end.y + DG_ARROW_LENGTH * sin (angle) },
      6.5 + 1.3 * width, color);
}

static void
paint_edge_label (const DgPainter *painter, const DgShape *shape)
{
  const DgView *view = painter->scene->view;
  const DgGraphEdge *edge = dg_graph_get_edge (view->graph, shape->item);
  const DgEdgeLabel label = dg_edge_get_label (painter->deltas, edge, view->options.style);
  DgTextSlot slot = { edge->label.x, dg_rect_get_centre (edge->label).y, edge->label.width,
                      DG_TEXT_CENTRE };

  /* An edge that crosses the label passes behind it. */
  dg_fill_rounded (painter->cr, dg_rect_inset (edge->label, 4.5), 3,
                   dg_color_with_alpha (painter->palette->background, 0.85));
  if (label.count[0] != '\0')
    slot.y -= label.cost.text[0] != '\0' ? DG_EDGE_LINE_HEIGHT / 2 : DG_EDGE_LINE_HEIGHT;
  dg_typesetter_draw_whole (painter->typesetter, painter->cr, DG_EDGE_COST_FONT,
                            dg_palette_get_delta_text (painter->palette, shape->change.signal),
                            slot, label.cost.text);
  slot.y += DG_EDGE_LINE_HEIGHT;
  dg_typesetter_draw_whole (painter->typesetter, painter->cr, DG_EDGE_COUNT_FONT,
                            painter->palette->dim_text, slot, label.count);
}

/* A count with a triangle that points to where those neighbours would be. */
static void
paint_hidden (const DgPainter *painter, DgPoint right, guint32 count, double direction, DgColor ink)
{
  if (count == 0)
    return;
  char text[16];
  g_snprintf (text, sizeof text, "%u", count);
  const DgPoint centre = { right.x - 3, right.y };
  const DgPoint half = painter->scene->view->graph->flows_down ? (DgPoint){ 0, 2.5 * direction }
                                                               : (DgPoint){ 2.5 * direction, 0 };
  dg_draw_arrowhead (painter->cr, (DgPoint){ centre.x - half.x, centre.y - half.y },
                     (DgPoint){ centre.x + half.x, centre.y + half.y }, 6.5, ink);
  dg_typesetter_draw_whole (painter->typesetter, painter->cr, (DgFont){ 10, FALSE }, ink,
                            (DgTextSlot){ right.x - 89, right.y, 80, DG_TEXT_RIGHT }, text);
}

static void
paint_node_text (const DgPainter *painter, const DgShape *shape, const DgGraphNode *node,
                 DgColor fill)
{
  const DgRect rect = node->rect;
  const DgColor ink = dg_painter_get_ink (painter, shape, fill);
  const DgTextSlot first = { rect.x + DG_NODE_PADDING, rect.y + 13.5,
                             rect.width - 2 * DG_NODE_PADDING - dg_node_get_hidden_width (node),
                             DG_TEXT_LEFT };
  DgTextSlot slot = first;
  dg_painter_draw_badges (painter, shape, fill, &slot);
  dg_typesetter_draw_name (painter->typesetter, painter->cr,
                           dg_row_get_font (painter->deltas, node->row, DG_NODE_NAME_FONT), ink,
                           slot, painter->deltas->comparison->rows[node->row].name);

  g_autofree char *figures =
      dg_node_dup_figures (painter->deltas, node->row, painter->scene->view->options.style);
  slot = first;
  slot.y += 16;
  dg_typesetter_draw (painter->typesetter, painter->cr, DG_NODE_FIGURES_FONT, ink, slot, figures);

  const double right = rect.x + rect.width - 6;
  const DgColor soft = dg_color_with_alpha (ink, 0.72);
  paint_hidden (painter, (DgPoint){ right, first.y }, node->hidden_callers, -1, soft);
  paint_hidden (painter, (DgPoint){ right, slot.y }, node->hidden_callees, 1, soft);
}

static void
paint_node (const DgPainter *painter, const DgShape *shape, gboolean has_text)
{
  const DgPalette *palette = painter->palette;
  const DgView *view = painter->scene->view;
  const DgGraphNode *node = dg_graph_get_node (view->graph, shape->item);
  const DgColor full = dg_painter_get_fill (painter, shape);
  /* The eye should go to where a change starts, and not to all that pass it on. */
  const gboolean stands_out = node->finding != DG_NO_ID || node->row == view->options.focus;
  const DgColor fill = stands_out ? full : dg_color_mix (full, palette->background, 0.68);

  dg_fill_rounded (painter->cr, node->rect, RADIUS, fill);
  if (dg_painter_get_presence (painter, shape) == DG_PRESENCE_REMOVED)
    dg_draw_hatching (painter->cr, node->rect, dg_color_with_alpha (palette->background, 0.2));
  dg_outline_rounded (painter->cr, node->rect, RADIUS, 1.5, full);
  if (node->row == view->options.focus)
    dg_outline_rounded (painter->cr, node->rect, RADIUS, 2, palette->text);
  else
    dg_outline_rounded (painter->cr, node->rect, RADIUS, 1,
                        dg_color_with_alpha (palette->text, 0.1));
  dg_painter_mark_found (painter, shape, dg_rect_inset (node->rect, -3), RADIUS + 3);
  if (has_text)
    paint_node_text (painter, shape, node, fill);
}

static gboolean
is_in_sight (const DgScene *scene, const DgShape *shape)
{
  return !dg_rect_is_empty (dg_rect_intersect (dg_rect_inset (shape->rect, -32),
                                               dg_rect_from_size (scene->viewport.size)));
}

void
dg_paint_graph (const DgPainter *painter)
{
  const DgScene *scene = painter->scene;
  const DgCamera camera = scene->viewport.camera;
  const guint32 n_edges = scene->view->graph->edges->len;
  const gboolean has_text = camera.zoom.x >= MIN_TEXT_ZOOM;
  cairo_translate (painter->cr, camera.offset.x, camera.offset.y);
  cairo_scale (painter->cr, camera.zoom.x, camera.zoom.y);

  double largest = 1;
  for (DgId index = 0; index < n_edges; index++)
    largest = fmax (largest, get_size (painter, dg_scene_get_shape (scene, index)->change));
  for (DgId index = 0; index < n_edges; index++)
    paint_edge (painter, dg_scene_get_shape (scene, index), largest);

  for (DgId index = 0; index < scene->shapes->len; index++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, index);
      if (!is_in_sight (scene, shape))
        continue;
      if (shape->kind == DG_SHAPE_BOX)
        paint_node (painter, shape, has_text);
      else if (has_text)
        paint_edge_label (painter, shape);
    }
}
