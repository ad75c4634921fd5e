#include "render/views/painter.h"
#include "render/views/shape-text.h"

#define RADIUS 3.0
#define MIN_LABEL_HEIGHT 14.0

static void
paint_group (const DgPainter *painter, const DgShape *shape)
{
  const DgPalette *palette = painter->palette;
  const DgRect rect = dg_painter_snap (painter, shape->rect, 1);
  const double header = shape->content.y - shape->rect.y;
  if (header == 0 || dg_rect_is_empty (rect))
    return;

  const DgView *view = painter->scene->view;
  const gboolean is_object = dg_change_tree_get (view->tree, shape->item)->kind == DG_NODE_OBJECT;
  dg_fill_rounded (painter->cr, rect, RADIUS + 1,
                   is_object ? dg_color_mix (palette->surface, palette->line, 0.35)
                             : dg_color_mix (palette->surface, palette->background, 0.6));
  if (shape->rect.y < -3 || shape->content.y > painter->scene->viewport.size.height)
    return;

  const DgFont font = { 11.5, is_object };
  const DgText figure = dg_change_get_figure (view, shape->change);
  const double figure_width = dg_typesetter_measure (painter->typesetter, font, figure.text) + 8;
  g_autofree char *name = dg_shape_dup_name (painter->scene, shape);
  const double name_width = dg_typesetter_measure (painter->typesetter, font, name);
  DgTextSlot slot = { rect.x + 6, shape->rect.y + header / 2, rect.width - 11, DG_TEXT_LEFT };
  const gboolean has_figure = slot.width - figure_width >= fmin (name_width, 110);

  slot.width -= has_figure ? figure_width : 0;
  slot.x += 8 + dg_typesetter_draw_name (painter->typesetter, painter->cr, font, palette->text,
                                         slot, name);
  slot.width = figure_width;
  if (has_figure)
    dg_typesetter_draw_whole (painter->typesetter, painter->cr, font,
                              dg_palette_get_delta_text (palette, shape->change.signal), slot,
                              figure.text);
}

/* The largest type in which the name still fits, so that the big changes are read first. */
static double
choose_size (const DgPainter *painter, DgRect rect, const char *name)
{
  static const double sizes[] = { 22, 17, 14, 12 };
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      const double size = sizes[i];
      if (rect.height >= 3.2 * size &&
          rect.width * rect.height >= 45 * size * size * (size - 10) / 4 &&
          dg_typesetter_measure (painter->typesetter, (DgFont){ size, TRUE }, name) <=
              rect.width - 2.4 * size)
        return size;
    }
  return 11;
}

static void
paint_label (const DgPainter *painter, const DgShape *shape, DgRect rect, DgColor fill)
{
  const DgView *view = painter->scene->view;
  g_autofree char *name = dg_shape_dup_name (painter->scene, shape);
  const gboolean is_others = shape->kind == DG_SHAPE_OTHERS;
  const double size = is_others ? 11 : choose_size (painter, rect, name);
  const double padding = rect.width < 70 ? 3 : round (size * 0.5);
  const DgColor ink = dg_painter_get_ink (painter, shape, fill);
  const DgTextSlot line = { rect.x + padding, rect.y + fmin (rect.height / 2, size),
                            rect.width - 2 * padding, DG_TEXT_LEFT };

  DgTextSlot slot = line;
  dg_painter_draw_badges (painter, shape, fill, &slot);
  const DgFont font = { size, size > 11 };
  const double drawn = (is_others ? dg_typesetter_draw_whole : dg_typesetter_draw_name) (
      painter->typesetter, painter->cr, dg_row_get_font (painter->deltas, shape->row, font), ink,
      slot, name);
  if (drawn == 0)
    return;

  const DgFont small = { fmax (round (size * 0.8), 10.5), FALSE };
  const DgColor soft = dg_color_with_alpha (ink, 0.88);
  const gboolean is_same = dg_change_get_delta (shape->change) == 0;
  const DgText figure = is_same ? dg_view_format_cost (view, shape->change.costs[DG_AFTER])
                                : dg_change_get_figure (view, shape->change);
  if (rect.height < 1.7 * size + 1.15 * small.size)
    {
      slot.x += drawn + 7;
      slot.width -= drawn + 7;
      dg_typesetter_draw_whole (painter->typesetter, painter->cr, small, soft, slot, figure.text);
      return;
    }

  slot = line;
  slot.y += 0.65 * size + 0.62 * small.size;
  g_autofree char *detail =
      g_strdup_printf ("%s  ·  %s", figure.text, dg_shape_get_ratio (painter->scene, shape).text);
  if (dg_typesetter_draw_whole (painter->typesetter, painter->cr, small, soft, slot, detail) == 0)
    dg_typesetter_draw_whole (painter->typesetter, painter->cr, small, soft, slot, figure.text);
}

static void
paint_tile (const DgPainter *painter, const DgShape *shape)
{
  const DgRect rect = dg_painter_snap (painter, shape->rect, 1);
  if (dg_rect_is_empty (rect))
    return;
  DgColor fill = dg_painter_get_fill (painter, shape);
  if (shape->kind == DG_SHAPE_OTHERS)
    fill = dg_color_mix (fill, painter->palette->grey, 0.45);

  dg_fill_rounded (painter->cr, rect, RADIUS, fill);
  if (dg_painter_get_presence (painter, shape) == DG_PRESENCE_REMOVED)
    dg_draw_hatching (painter->cr, rect, dg_color_with_alpha (painter->palette->background, 0.2));
  if (rect.height >= MIN_LABEL_HEIGHT && rect.width >= 16)
    paint_label (painter, shape, rect, fill);
  dg_painter_mark_found (painter, shape, rect, RADIUS);
  if (shape->row != DG_NO_ID && shape->row == painter->scene->view->options.focus)
    dg_outline_rounded (painter->cr, rect, RADIUS, 2, painter->palette->text);
}

void
dg_paint_treemap (const DgPainter *painter)
{
  for (DgId index = 0; index < painter->scene->shapes->len; index++)
    {
      const DgShape *shape = dg_scene_get_shape (painter->scene, index);
      if (shape->kind == DG_SHAPE_GROUP)
        paint_group (painter, shape);
      else
        paint_tile (painter, shape);
    }
}
