#include "render/source/page-picture.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/style/typesetter.h"
#include "report/source-page.h"

#define FONT_SIZE 13.0
#define LINE_HEIGHT 19.0
#define MARGIN 20.0
/* Longer lines are cut. */
#define MOST_COLUMNS 180
/* A PNG has twice as many pixels each way, to stay sharp in a report. */
#define PNG_SCALE 2
#define MOST_HEIGHT ((double) DG_MAX_IMAGE_SIDE / PNG_SCALE - 3 * LINE_HEIGHT)

typedef struct
{
  const GArray *page;
  const DgPalette *palette;
  DgTypesetter *typesetter;
  double column_width;
  /* Those that fit. */
  guint n_lines;
} Picture;

static DgColor
get_ink (const DgPalette *palette, DgTone tone)
{
  return tone == DG_TONE_PLAIN || tone == DG_TONE_BOLD
             ? palette->text
             : dg_palette_get_delta_text (palette, dg_tone_get_direction (tone));
}

/* With the space above a title or a table. */
static double
get_height (const DgPageLine *line, guint index)
{
  const gboolean starts_block = line->kind == DG_PAGE_TITLE || line->kind == DG_PAGE_HEADINGS;
  return starts_block && index > 0 ? 1.6 * LINE_HEIGHT : LINE_HEIGHT;
}

static void
paint (cairo_t *cr, double width, double height G_GNUC_UNUSED, gconstpointer data)
{
  const Picture *picture = data;
  const DgPalette *palette = picture->palette;
  dg_color_set_source (cr, palette->background);
  cairo_paint (cr);
  double bottom = MARGIN;
  for (guint index = 0; index < picture->n_lines; index++)
    {
      const DgPageLine *line = &g_array_index (picture->page, DgPageLine, index);
      bottom += round (get_height (line, index));
      if (line->change > DG_LINE_SAME)
        {
          dg_color_set_source (cr, palette->surface);
          cairo_rectangle (cr, MARGIN, bottom - LINE_HEIGHT, width - 2 * MARGIN, LINE_HEIGHT);
          cairo_fill (cr);
        }
      DgTextSlot slot = { MARGIN, bottom - LINE_HEIGHT / 2, 0, DG_TEXT_LEFT };
      for (guint i = 0; i < line->n_cells; i++)
        {
          slot.width = width - MARGIN / 2 - slot.x;
          dg_typesetter_draw (picture->typesetter, cr,
                              (DgFont){ FONT_SIZE, line->tones[i] == DG_TONE_BOLD },
                              get_ink (palette, line->tones[i]), slot, line->cells[i]);
          slot.x += picture->column_width * (double) g_utf8_strlen (line->cells[i], -1);
        }
    }
  const guint n_left = picture->page->len - picture->n_lines;
  g_autofree char *left =
      g_strdup_printf (ngettext ("⋯ %s line", "⋯ %s lines", n_left), dg_text_count (n_left).text);
  if (n_left > 0)
    dg_typesetter_draw (picture->typesetter, cr, (DgFont){ FONT_SIZE, FALSE }, palette->dim_text,
                        (DgTextSlot){ MARGIN, bottom + LINE_HEIGHT / 2, width, DG_TEXT_LEFT },
                        left);
}

gboolean
dg_source_page_write_picture (const GArray *page, DgFormat format, gboolean dark, FILE *stream,
                              GError **error)
{
  g_autoptr (DgTypesetter) typesetter = dg_typesetter_new ("monospace");
  Picture picture = { page, dg_palette_get (dark), typesetter,
                      dg_typesetter_measure (typesetter, (DgFont){ FONT_SIZE, FALSE }, "0"), 0 };
  DgImageSpec spec = { format, 0, 2 * MARGIN, format == DG_FORMAT_PNG ? PNG_SCALE : 1 };
  for (; picture.n_lines < page->len && spec.height < MOST_HEIGHT; picture.n_lines++)
    {
      const DgPageLine *line = &g_array_index (page, DgPageLine, picture.n_lines);
      glong columns = 0;
      for (guint i = 0; i < line->n_cells; i++)
        columns += g_utf8_strlen (line->cells[i], -1);
      spec.width = fmax (spec.width, ceil (2 * MARGIN + picture.column_width *
                                                            (double) MIN (columns, MOST_COLUMNS)));
      spec.height += round (get_height (line, picture.n_lines));
    }
  return dg_image_write (&spec, paint, &picture, stream, error);
}
