#include "render/style/palette.h"

#include <math.h>

#define RGB(hex)                                                                                   \
  {                                                                                                \
    ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex) &0xff) / 255.0, 1                 \
  }

static const DgPalette light_palette = {
  .dark = FALSE,
  .background = RGB (0xffffff),
  .surface = RGB (0xf3f3f5),
  .line = RGB (0xcfcfd6),
  .text = RGB (0x1f1f26),
  .dim_text = RGB (0x666672),
  .warm = RGB (0xf5703a),
  .cool = RGB (0x4a9ae8),
  .grey = RGB (0xe2e2e6),
  .warm_text = RGB (0xbf400a),
  .cool_text = RGB (0x1a63b8),
  .highlight = RGB (0x8f3fd1),
};

static const DgPalette dark_palette = {
  .dark = TRUE,
  .background = RGB (0x1e1e1e),
  .surface = RGB (0x2b2b2e),
  .line = RGB (0x505057),
  .text = RGB (0xf4f4f6),
  .dim_text = RGB (0xa6a6b0),
  .warm = RGB (0xc74a16),
  .cool = RGB (0x2372c8),
  .grey = RGB (0x404046),
  .warm_text = RGB (0xff9d6b),
  .cool_text = RGB (0x7dbaf8),
  .highlight = RGB (0xd3a0ff),
};

const DgPalette *
dg_palette_get (gboolean dark)
{
  return dark ? &dark_palette : &light_palette;
}

double
dg_change_strength (DgCost before, DgCost after)
{
  const DgCost delta = dg_cost_delta (before, after);
  if (delta == 0)
    return 0;
  const double smaller = fmin (fabs ((double) before), fabs ((double) after));
  /* The root keeps a change of a few percent visible. */
  const double strength = smaller > 0 ? sqrt (log2 (1 + fabs ((double) delta) / smaller)) : 1;
  return copysign (fmin (strength, 1), (double) delta);
}

DgColor
dg_palette_get_fill (const DgPalette *palette, double strength)
{
  static const DgColor light_tints[] = { RGB (0xb4d5f5), RGB (0xfcc7a6) };
  static const DgColor dark_tints[] = { RGB (0x33547a), RGB (0x7d4830) };
  /* A straight mix with grey looks muddy, so the ramp bends through a clear tint. */
  const double bend = 0.35;
  const DgColor tint = (palette->dark ? dark_tints : light_tints)[strength > 0];
  const double amount = fmin (fabs (strength), 1);

  if (amount < bend)
    return dg_color_mix (palette->grey, tint, amount / bend);
  return dg_color_mix (tint, strength > 0 ? palette->warm : palette->cool,
                       (amount - bend) / (1 - bend));
}

DgColor
dg_palette_get_share_fill (const DgPalette *palette, double share)
{
  static const DgColor full[] = { RGB (0x4fb8a0), RGB (0x17806b) };
  return dg_color_mix (palette->grey, full[palette->dark], sqrt (CLAMP (share, 0, 1)));
}

DgColor
dg_palette_get_delta_text (const DgPalette *palette, DgCost delta)
{
  if (delta == 0)
    return palette->dim_text;
  return delta > 0 ? palette->warm_text : palette->cool_text;
}

static void
define_color (GString *css, const char *name, DgColor color)
{
  g_string_append_printf (css, "@define-color %s #%02lx%02lx%02lx;\n", name,
                          lround (color.red * 255), lround (color.green * 255),
                          lround (color.blue * 255));
}

char *
dg_palette_to_css (const DgPalette *palette)
{
  GString *css = g_string_new (NULL);
  define_color (css, "dg_warm", palette->warm);
  define_color (css, "dg_cool", palette->cool);
  define_color (css, "dg_grey", palette->grey);
  define_color (css, "dg_warm_text", palette->warm_text);
  define_color (css, "dg_cool_text", palette->cool_text);
  return g_string_free (css, FALSE);
}

DgColor
dg_color_mix (DgColor from, DgColor to, double amount)
{
  return (DgColor){ from.red + (to.red - from.red) * amount,
                    from.green + (to.green - from.green) * amount,
                    from.blue + (to.blue - from.blue) * amount,
                    from.alpha + (to.alpha - from.alpha) * amount };
}

DgColor
dg_color_with_alpha (DgColor color, double alpha)
{
  color.alpha = alpha;
  return color;
}

static double
to_linear (double channel)
{
  return channel <= 0.04045 ? channel / 12.92 : pow ((channel + 0.055) / 1.055, 2.4);
}

static double
get_luminance (DgColor color)
{
  return 0.2126 * to_linear (color.red) + 0.7152 * to_linear (color.green) +
         0.0722 * to_linear (color.blue);
}

/* The contrast ratio of WCAG 2, from 1 to 21. */
static double
get_contrast (DgColor a, DgColor b)
{
  const double first = get_luminance (a) + 0.05;
  const double second = get_luminance (b) + 0.05;
  return fmax (first, second) / fmin (first, second);
}

DgColor
dg_color_get_ink (DgColor fill)
{
  static const DgColor black = RGB (0x16161b);
  static const DgColor white = RGB (0xffffff);
  return get_contrast (fill, black) >= get_contrast (fill, white) ? black : white;
}

void
dg_color_set_source (cairo_t *cr, DgColor color)
{
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha);
}
