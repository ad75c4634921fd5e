#include "render/views/painter.h"
#include "render/views/shape-text.h"

#define RADIUS 2.5

/* Among the absent stacks, a frame that also ran on the shown side only says where they hung. */
static gboolean
is_context (const DgPainter *painter, const DgShape *shape)
{
  return shape->layer == DG_LAYER_ABSENT &&
         shape->change.costs[painter->scene->view->options.side] > 0;
}

static void
paint_label (const DgPainter *painter, const DgShape *shape, DgRect rect, DgColor fill)
{
  const DgView *view = painter->scene->view;
  const gboolean is_top = shape->item == painter->scene->viewport.root;
  const gboolean is_plain = is_context (painter, shape) && !is_top;
  const DgFont font = { CLAMP (round (fmin (9 + shape->rect.height / 8, rect.width / 9)), 11, 16),
                        is_top };
  const gboolean has_figure =
      !is_plain && (is_top || view->diff->comparison->single || shape->change.signal != 0);
  const gboolean has_two_lines = has_figure && shape->rect.height >= 38;
  const DgColor ink =
      is_plain ? painter->palette->dim_text : dg_painter_get_ink (painter, shape, fill);
  DgTextSlot slot = { rect.x + 4, rect.y + rect.height / 2, rect.width - 7, DG_TEXT_LEFT };
  g_autofree char *name = dg_shape_dup_name (painter->scene, shape);

  const DgTextSlot second = { slot.x, slot.y + 0.65 * font.size, slot.width, DG_TEXT_LEFT };
  if (has_two_lines)
    slot.y -= 0.65 * font.size;
  /* The badge gives way where that is what lets a name fit. */
  if (rect.width > 60 || rect.width < 30)
    dg_painter_draw_badges (painter, shape, fill, &slot);
  const double drawn =
      (shape->kind == DG_SHAPE_OTHERS ? dg_typesetter_draw_whole : dg_typesetter_draw_name) (
          painter->typesetter, painter->cr, dg_row_get_font (painter->deltas, shape->row, font),
          ink, slot, name);
  if (drawn == 0 || !has_figure)
    return;

  DgText figure = dg_change_get_figure (view, shape->change);
  if (is_top && shape->layer == DG_LAYER_ABSENT)
    figure = dg_view_format_cost (view, dg_cost_scale (1, shape->weight));
  if (dg_change_tree_get (view->tree, shape->item)->is_estimate)
    figure = dg_text_printf ("≈ %s", figure.text);

  slot.x += drawn + 8;
  slot.width -= drawn + 8;
  dg_typesetter_draw_whole (painter->typesetter, painter->cr, (DgFont){ font.size, !is_top }, ink,
                            has_two_lines ? second : slot, figure.text);
}

static void
paint_frame (const DgPainter *painter, const DgShape *shape)
{
  const DgPalette *palette = painter->palette;
  const DgRect rect = dg_painter_snap (painter, shape->rect, 1);
  if (dg_rect_is_empty (rect))
    return;

  DgColor fill =
      is_context (painter, shape) ? palette->surface : dg_painter_get_fill (painter, shape);
  if (shape->kind == DG_SHAPE_OTHERS)
    fill = dg_color_mix (fill, palette->background, 0.45);
  dg_fill_rounded (painter->cr, rect, RADIUS, fill);
  if (shape->layer == DG_LAYER_ABSENT && !is_context (painter, shape))
    dg_draw_hatching (painter->cr, rect, dg_color_with_alpha (palette->background, 0.2));
  if (rect.height >= shape->rect.height - 4 && rect.width >= 17)
    paint_label (painter, shape, rect, fill);
  dg_painter_mark_found (painter, shape, rect, RADIUS);
}

void
dg_paint_flame (const DgPainter *painter)
{
  for (DgId index = 0; index < painter->scene->shapes->len; index++)
    paint_frame (painter, dg_scene_get_shape (painter->scene, index));
}
