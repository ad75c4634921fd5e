#include "render/style/typesetter.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "model/plain-text.h"

#define DEFAULT_FAMILY "Adwaita Sans,Cantarell,Inter,Noto Sans,sans-serif"
#define MAX_CHARS 300
/* An ellipsised line needs this many times its font size to say anything. */
#define MIN_ELLIPSISED_EMS 3.2

struct DgTypesetter
{
  PangoLayout *layout;
  PangoFontDescription *description;
  DgFont font;
};

DgTypesetter *
dg_typesetter_new (const char *family)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);

  DgTypesetter *typesetter = g_new0 (DgTypesetter, 1);
  typesetter->layout = pango_layout_new (context);
  g_object_unref (context);
  pango_layout_set_auto_dir (typesetter->layout, FALSE);
  pango_layout_set_single_paragraph_mode (typesetter->layout, TRUE);
  pango_layout_set_ellipsize (typesetter->layout, PANGO_ELLIPSIZE_END);
  typesetter->description = pango_font_description_new ();
  pango_font_description_set_family (typesetter->description,
                                     family != NULL ? family : DEFAULT_FAMILY);
  return typesetter;
}

void
dg_typesetter_free (DgTypesetter *typesetter)
{
  g_object_unref (typesetter->layout);
  pango_font_description_free (typesetter->description);
  g_free (typesetter);
}

static double
get_width (const DgTypesetter *typesetter)
{
  int width;
  pango_layout_get_size (typesetter->layout, &width, NULL);
  return (double) width / PANGO_SCALE;
}

double
dg_typesetter_measure (DgTypesetter *typesetter, DgFont font, const char *text)
{
  if (font.size != typesetter->font.size || font.style != typesetter->font.style)
    {
      typesetter->font = font;
      pango_font_description_set_absolute_size (typesetter->description, font.size * PANGO_SCALE);
      pango_font_description_set_weight (typesetter->description, font.style & DG_FONT_BOLD
                                                                      ? PANGO_WEIGHT_BOLD
                                                                      : PANGO_WEIGHT_NORMAL);
      pango_font_description_set_style (typesetter->description, font.style & DG_FONT_ITALIC
                                                                     ? PANGO_STYLE_ITALIC
                                                                     : PANGO_STYLE_NORMAL);
      pango_layout_set_font_description (typesetter->layout, typesetter->description);
    }
  g_autofree char *plain = dg_plain_text (text, MAX_CHARS);
  pango_layout_set_width (typesetter->layout, -1);
  pango_layout_set_text (typesetter->layout, plain, -1);
  return get_width (typesetter);
}

/* Draws the text that was last measured. */
static double
show (const DgTypesetter *typesetter, cairo_t *cr, DgColor color, DgTextSlot slot)
{
  const double width = get_width (typesetter);
  const double spare = slot.width - width;
  const double indent = slot.align == DG_TEXT_LEFT    ? 0
                        : slot.align == DG_TEXT_RIGHT ? spare
                                                      : spare / 2;
  /* Capitals and digits are about 0.7 of the size high. Centring them suits any font's leading. */
  const double baseline = slot.y + 0.35 * typesetter->font.size;

  dg_color_set_source (cr, color);
  cairo_move_to (cr, round (slot.x + indent), round (baseline));
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (typesetter->layout, 0));
  cairo_new_path (cr);
  return width;
}

double
dg_typesetter_draw (DgTypesetter *typesetter, cairo_t *cr, DgFont font, DgColor color,
                    DgTextSlot slot, const char *text)
{
  if (slot.width < font.size / 2)
    return 0;
  if (dg_typesetter_measure (typesetter, font, text) > slot.width)
    {
      if (slot.width < MIN_ELLIPSISED_EMS * font.size)
        return 0;
      pango_layout_set_width (typesetter->layout, (int) (slot.width * PANGO_SCALE));
    }
  return show (typesetter, cr, color, slot);
}

const char *
dg_name_skip_scope (const char *name)
{
  /* In "0x1a0, which calls a::b", the end is another function. */
  if (name[strcspn (name, " <({[:")] == ' ')
    return NULL;
  int depth = 0;
  for (gsize i = 0; i < MAX_CHARS && name[i] != '\0'; i++)
    {
      if (strchr ("<({[", name[i]) != NULL)
        depth++;
      else if (strchr (">)}]", name[i]) != NULL)
        depth--;
      /* A lambda or a call operator says nothing without the function around it. */
      else if (depth == 0 && name[i] == ':' && name[i + 1] == ':')
        return name[i + 2] == '\0' || name[i + 2] == '{' ||
                       g_str_has_prefix (name + i + 2, "operator")
                   ? NULL
                   : name + i + 2;
    }
  return NULL;
}

const char *
dg_typesetter_shorten_name (DgTypesetter *typesetter, DgFont font, double width, const char *name)
{
  for (int i = 0; i < 8 && dg_name_skip_scope (name) != NULL &&
                  dg_typesetter_measure (typesetter, font, name) > width;
       i++)
    name = dg_name_skip_scope (name);
  return name;
}

double
dg_typesetter_draw_name (DgTypesetter *typesetter, cairo_t *cr, DgFont font, DgColor color,
                         DgTextSlot slot, const char *name)
{
  if (slot.width < 1.5 * font.size)
    return 0;
  return dg_typesetter_draw (typesetter, cr, font, color, slot,
                             dg_typesetter_shorten_name (typesetter, font, slot.width, name));
}

double
dg_typesetter_draw_whole (DgTypesetter *typesetter, cairo_t *cr, DgFont font, DgColor color,
                          DgTextSlot slot, const char *text)
{
  if (slot.width < font.size / 2 || dg_typesetter_measure (typesetter, font, text) > slot.width)
    return 0;
  return show (typesetter, cr, color, slot);
}
