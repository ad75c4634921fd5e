#include "render/views/poster.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "render/style/typesetter.h"
#include "render/views/legend.h"
#include "render/views/shape-text.h"
#include "render/views/view-text.h"
#include "report/delta-text.h"
#include "report/findings/findings-text.h"
#include "report/notes.h"

#define MARGIN 24.0
#define HEADER_HEIGHT 82.0
#define FOOTER_HEIGHT 44.0
#define NOTE_HEIGHT 20.0
#define MAX_TITLE_CHARS 48

/* What a reader must know before trusting the numbers, or NULL. */
static char *
dup_note (const DgDiff *diff)
{
  g_autofree char *normalising = dg_deltas_describe_normalising (diff->deltas);
  const gboolean is_damaged = dg_comparison_get_profile (diff->comparison, DG_BEFORE)->damaged ||
                              dg_comparison_get_profile (diff->comparison, DG_AFTER)->damaged;
  if (!is_damaged)
    return g_steal_pointer (&normalising);
  return g_strjoin ("  ", _ ("A profile is damaged, so these numbers are incomplete."), normalising,
                    NULL);
}

/* That of the function in focus, else the first. */
static const DgFindingText *
choose_finding (const DgFindingsText *findings, DgId focus)
{
  for (guint32 i = 0; i < findings->n_items; i++)
    if (findings->items[i].finding->row == focus)
      return &findings->items[i];
  return findings->n_items > 0 ? findings->items : NULL;
}

DgRect
dg_poster_get_stage (const DgDiff *diff, DgSize size)
{
  g_autofree char *note = dup_note (diff);
  const double top =
      HEADER_HEIGHT + NOTE_HEIGHT * ((note != NULL) + (diff->findings->items->len > 0));
  return (DgRect){ MARGIN, top, fmax (size.width - 2 * MARGIN, 1),
                   fmax (size.height - top - FOOTER_HEIGHT, 1) };
}

typedef struct
{
  cairo_t *cr;
  DgTypesetter *typesetter;
  const DgPalette *palette;
  const DgView *view;
} Header;

static void
add_words (const Header *header, DgTextSlot *slot, gboolean is_figure, const char *text,
           double limit)
{
  DgTextSlot part = *slot;
  part.width = fmin (part.width, limit);
  const double width = (is_figure ? dg_typesetter_draw_whole : dg_typesetter_draw) (
      header->typesetter, header->cr, (DgFont){ 14, is_figure },
      is_figure ? header->palette->text : header->palette->dim_text, part, text);
  slot->x += width + 8;
  slot->width -= width + 8;
}

static DgText
format_total (const DgView *view, DgSide side)
{
  const DgDeltas *deltas = view->diff->deltas;
  const DgSharedEvent *event = deltas->sides[side].event;
  return dg_text_cost (dg_deltas_get_shown_total (deltas, side), event, view->options.style);
}

static void
paint_totals (const Header *header, DgTextSlot slot)
{
  const DgDiff *diff = header->view->diff;
  const gboolean single = diff->comparison->single;
  const double name_width =
      slot.width / 2 - (header->view->options.style == DG_TEXT_EXACT ? 190 : 130);

  for (DgSide side = single ? DG_AFTER : DG_BEFORE; side < DG_N_SIDES; side++)
    {
      g_autofree char *title = dg_plain_text (
          dg_comparison_get_profile (diff->comparison, side)->title, MAX_TITLE_CHARS);
      add_words (header, &slot, FALSE, title, single ? slot.width : fmax (name_width, 60));
      if (!single)
        add_words (header, &slot, TRUE, format_total (header->view, side).text, slot.width);
      if (side == DG_BEFORE)
        add_words (header, &slot, FALSE, " → ", slot.width);
    }
}

/* Returns the width that it took at the right of @slot. */
static double
paint_verdict (const Header *header, DgTextSlot slot)
{
  const DgDeltas *deltas = header->view->diff->deltas;
  const DgChange total = dg_change_of_total (deltas);
  const DgColor color = dg_palette_get_delta_text (header->palette, total.signal);
  const DgText figure = dg_change_get_figure (header->view, total);
  const gboolean single = deltas->comparison->single;
  const DgText ratio = dg_text_change (total.costs[DG_BEFORE], total.costs[DG_AFTER]);

  if (deltas->compares_shares)
    return 0;
  slot.align = DG_TEXT_RIGHT;
  const double width = dg_typesetter_draw_whole (
      header->typesetter, header->cr, (DgFont){ 26, TRUE }, single ? header->palette->text : color,
      slot, single ? figure.text : ratio.text);
  if (single)
    return width;
  g_autofree char *detail = dg_change_is_noise (total)
                                ? g_strdup_printf ("%s, %s", figure.text, _ ("within the noise"))
                                : g_strdup (figure.text);
  slot.y += 27;
  return fmax (width, dg_typesetter_draw_whole (header->typesetter, header->cr,
                                                (DgFont){ 14, TRUE }, color, slot, detail));
}

void
dg_paint_poster (cairo_t *cr, const DgScene *scene, const DgLook *look, DgSize size)
{
  g_autoptr (DgTypesetter) typesetter = dg_typesetter_new (look->font_family);
  g_autofree char *title = dg_scene_dup_title (scene);
  g_autofree char *note = dup_note (scene->view->diff);
  const Header header = { cr, typesetter, dg_palette_get (look->dark), scene->view };
  const DgRect stage = dg_poster_get_stage (scene->view->diff, size);

  dg_color_set_source (cr, header.palette->background);
  cairo_paint (cr);

  DgTextSlot slot = { stage.x, 32, stage.width, DG_TEXT_LEFT };
  slot.width -= paint_verdict (&header, slot) + MARGIN;
  dg_typesetter_draw (typesetter, cr, (DgFont){ size.width < 700 ? 16 : 21, TRUE },
                      header.palette->text, slot, title);
  slot.y += 27;
  paint_totals (&header, slot);
  slot = (DgTextSlot){ stage.x, slot.y + NOTE_HEIGHT + 2, stage.width, DG_TEXT_LEFT };
  g_autoptr (DgFindingsText) findings =
      dg_findings_text_new (scene->view->diff, scene->view->options.style);
  const DgFindingText *finding = choose_finding (findings, scene->view->options.focus);
  if (finding != NULL)
    {
      dg_typesetter_draw (typesetter, cr, (DgFont){ 13, FALSE }, header.palette->text, slot,
                          finding->text);
      slot.y += NOTE_HEIGHT;
    }
  if (note != NULL)
    dg_typesetter_draw (typesetter, cr, (DgFont){ 13, FALSE }, header.palette->highlight, slot,
                        note);

  cairo_save (cr);
  cairo_translate (cr, stage.x, stage.y);
  dg_paint_scene (cr, scene, look);
  cairo_restore (cr);

  DgRect footer = { stage.x, size.height - FOOTER_HEIGHT, stage.width, FOOTER_HEIGHT };
  if (scene->goes_deeper && size.width >= 800)
    footer.width -= MARGIN + dg_typesetter_draw_whole (
                                 typesetter, cr, (DgFont){ 11.5, FALSE }, header.palette->dim_text,
                                 (DgTextSlot){ footer.x, dg_rect_get_centre (footer).y,
                                               footer.width, DG_TEXT_RIGHT },
                                 _ ("The stacks go deeper"));
  dg_paint_legend (cr, scene, look, footer);
}
