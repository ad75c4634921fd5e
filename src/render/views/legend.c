#include "render/views/legend.h"

#include <glib/gi18n.h>

#include "render/views/painter.h"
#include "render/views/view-text.h"

#define FONT ((DgFont){ 11.5, FALSE })
#define ITEM_GAP 15.0
#define WORD_GAP 5.0
#define N_STEPS 7
#define STEP_WIDTH 11.0
#define SAMPLE_HEIGHT 10.0

typedef struct
{
  DgPainter painter;
  /* The next item starts at its x. */
  DgTextSlot rest;
} Legend;

static void
advance (Legend *legend, double width)
{
  legend->rest.x += width;
  legend->rest.width -= width;
}

static void
add_text (Legend *legend, DgColor color, const char *text, double gap)
{
  const DgPainter *painter = &legend->painter;
  advance (legend, dg_typesetter_draw_whole (painter->typesetter, painter->cr, FONT, color,
                                             legend->rest, text) +
                       gap);
}

/* Writes @text after a sample of @width, which the caller draws into the result unless that is
 * empty. */
static DgRect
add_item (Legend *legend, double width, const char *text)
{
  const DgRect sample = { round (legend->rest.x), round (legend->rest.y - SAMPLE_HEIGHT / 2), width,
                          SAMPLE_HEIGHT };
  if (width + WORD_GAP + dg_typesetter_measure (legend->painter.typesetter, FONT, text) >
      legend->rest.width)
    return (DgRect){ 0 };
  advance (legend, width + WORD_GAP);
  add_text (legend, legend->painter.palette->dim_text, text, ITEM_GAP);
  return sample;
}

static void
add_ramp (Legend *legend)
{
  const DgPalette *palette = legend->painter.palette;
  const gboolean single = legend->painter.deltas->comparison->single;
  const gboolean is_memory =
      dg_shared_event_is_memory (dg_deltas_get_event (legend->painter.deltas));
  /* Translators: the ends of the colour scale. It is full at half the cost and at twice the cost.
   */
  const char *low = single ? "0%" : is_memory ? _ ("Smaller ×½") : _ ("Faster ×½");
  add_text (legend, single ? palette->dim_text : palette->cool_text, low, WORD_GAP);

  for (int i = 0; i < N_STEPS && legend->rest.width > STEP_WIDTH; i++)
    {
      const double at = (double) i / (N_STEPS - 1);
      dg_fill_rounded (legend->painter.cr,
                       (DgRect){ round (legend->rest.x), round (legend->rest.y - SAMPLE_HEIGHT / 2),
                                 STEP_WIDTH - 1, SAMPLE_HEIGHT },
                       2,
                       single ? dg_palette_get_share_fill (palette, at * at)
                              : dg_palette_get_fill (palette, 2 * at - 1));
      advance (legend, STEP_WIDTH);
    }
  advance (legend, WORD_GAP - 1);
  add_text (legend, single ? palette->dim_text : palette->warm_text,
            single      ? _ ("All of the cost")
            : is_memory ? _ ("×2 Larger")
                        : _ ("×2 Slower"),
            ITEM_GAP);
}

static void
add_badge (Legend *legend, DgPresence presence, const char *text)
{
  const DgPalette *palette = legend->painter.palette;
  const DgRect sample = add_item (legend, 2 * DG_BADGE_RADIUS, text);
  if (!dg_rect_is_empty (sample))
    dg_draw_badge (legend->painter.cr, dg_rect_get_centre (sample), presence, palette->dim_text,
                   palette->background);
}

static void
add_stroke (Legend *legend, DgStroke stroke, const char *text)
{
  const DgPalette *palette = legend->painter.palette;
  const DgRect sample = add_item (legend, 16, text);
  if (dg_rect_is_empty (sample))
    return;
  cairo_move_to (legend->painter.cr, sample.x, dg_rect_get_centre (sample).y);
  cairo_rel_line_to (legend->painter.cr, sample.width, 0);
  dg_draw_stroke (legend->painter.cr, stroke, 2, palette->dim_text, palette->background);
}

static void
add_hidden (Legend *legend)
{
  const DgRect sample = add_item (legend, 12, _ ("Hidden callers, callees"));
  const DgPoint centre = dg_rect_get_centre (sample);
  for (int sign = -1; sign <= 1 && !dg_rect_is_empty (sample); sign += 2)
    {
      const DgPoint step = legend->painter.scene->view->graph->flows_down ? (DgPoint){ 0, sign }
                                                                          : (DgPoint){ sign, 0 };
      dg_draw_arrowhead (legend->painter.cr, (DgPoint){ centre.x + step.x, centre.y + step.y },
                         (DgPoint){ centre.x + 6 * step.x, centre.y + 6 * step.y }, 6.5,
                         legend->painter.palette->dim_text);
    }
}

/* Only the marks that the scene has are explained. */
static void
add_marks (Legend *legend)
{
  const DgScene *scene = legend->painter.scene;
  gboolean functions[3] = { FALSE };
  gboolean calls[3] = { FALSE };
  gboolean has_finding = FALSE;
  gboolean has_inlined = FALSE;
  for (DgId index = 0; index < scene->shapes->len; index++)
    {
      const DgShape *shape = dg_scene_get_shape (scene, index);
      (shape->kind == DG_SHAPE_CALL
           ? calls
           : functions)[dg_painter_get_presence (&legend->painter, shape)] = TRUE;
      has_finding |= dg_findings_find_row (scene->view->diff->findings, shape->row) != DG_NO_ID;
      has_inlined |= shape->row != DG_NO_ID &&
                     dg_comparison_is_inlined (scene->view->diff->comparison, shape->row);
    }

  const DgPalette *palette = legend->painter.palette;
  const DgRect sample =
      has_finding ? add_item (legend, 14, _ ("Where a change starts")) : (DgRect){ 0 };
  if (!dg_rect_is_empty (sample))
    dg_painter_draw_number (&legend->painter, dg_rect_get_centre (sample), 1, palette->dim_text,
                            palette->background);
  if (legend->painter.deltas->noise != NULL && !legend->painter.deltas->comparison->single)
    dg_fill_rounded (legend->painter.cr, add_item (legend, SAMPLE_HEIGHT, _ ("Noise")), 2,
                     legend->painter.palette->grey);
  if (has_inlined)
    add_text (legend, palette->dim_text, _ ("Italics: inlined"), ITEM_GAP);
  if (calls[DG_PRESENCE_ADDED])
    add_stroke (legend, DG_STROKE_DOUBLE, _ ("New call"));
  if (calls[DG_PRESENCE_REMOVED])
    add_stroke (legend, DG_STROKE_DASHED, _ ("Vanished call"));
  if (functions[DG_PRESENCE_ADDED])
    add_badge (legend, DG_PRESENCE_ADDED, _ ("Added"));
  if (functions[DG_PRESENCE_REMOVED])
    add_badge (legend, DG_PRESENCE_REMOVED, _ ("Removed"));
}

void
dg_paint_legend (cairo_t *cr, const DgScene *scene, const DgLook *look, DgRect line)
{
  const DgView *view = scene->view;
  if (view->blank != DG_BLANK_NOT)
    return;
  g_autoptr (DgTypesetter) typesetter = dg_typesetter_new (look->font_family);
  g_autofree char *caption = dg_view_dup_caption (view);
  Legend legend = {
    { cr, typesetter, dg_palette_get (look->dark), scene, view->diff->deltas, NULL },
    { line.x, dg_rect_get_centre (line).y, line.width, DG_TEXT_LEFT },
  };

  add_ramp (&legend);
  /* An estimate has to say so, whatever else is left out. */
  if (view->graph == NULL)
    advance (&legend, dg_typesetter_draw (typesetter, cr, FONT, legend.painter.palette->text,
                                          legend.rest, caption) +
                          ITEM_GAP);
  if (scene->magnifies_absent)
    add_text (&legend, legend.painter.palette->dim_text, _ ("Right part magnified"), ITEM_GAP);
  add_marks (&legend);
  if (view->graph != NULL)
    {
      add_hidden (&legend);
      add_text (&legend, legend.painter.palette->dim_text, caption, ITEM_GAP);
    }
}
