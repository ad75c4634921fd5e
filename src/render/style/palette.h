/* The colours of every picture and of the deltas in the window. Slower is orange and faster is
 * blue, a pair that the common kinds of colour blindness keep apart. */
#pragma once

#include <cairo.h>

#include "model/basics.h"

/* Channels are sRGB, from 0 to 1. */
typedef struct
{
  double red;
  double green;
  double blue;
  double alpha;
} DgColor;

typedef struct
{
  gboolean dark;
  DgColor background;
  /* Just off the background, for a card or a group. */
  DgColor surface;
  DgColor line;
  DgColor text;
  DgColor dim_text;
  /* Fills at full strength: slower, faster and unchanged. */
  DgColor warm;
  DgColor cool;
  DgColor grey;
  /* The same directions, readable as text or a thin line on the background. */
  DgColor warm_text;
  DgColor cool_text;
  /* What a search found, or the path to a finding. It means no direction. */
  DgColor highlight;
} DgPalette;

const DgPalette *dg_palette_get (gboolean dark);

/* From -1, for half the cost or less, through 0 to 1, for twice the cost or more. */
double dg_change_strength (DgCost before, DgCost after);
/* Grey at 0, warm at 1 and cool at -1. */
DgColor dg_palette_get_fill (const DgPalette *palette, double strength);
/* For a single profile, where there is no direction: @share is from 0 to 1. */
DgColor dg_palette_get_share_fill (const DgPalette *palette, double share);
/* Warm, cool or dim text by the sign of @delta. */
DgColor dg_palette_get_delta_text (const DgPalette *palette, DgCost delta);
/* GTK CSS that defines the colours dg_warm, dg_cool, dg_grey, dg_warm_text and dg_cool_text. */
char *dg_palette_to_css (const DgPalette *palette);

/* @from at 0 and @to at 1. */
DgColor dg_color_mix (DgColor from, DgColor to, double amount);
DgColor dg_color_with_alpha (DgColor color, double alpha);
/* Nearly black or white, whichever reads better on @fill. */
DgColor dg_color_get_ink (DgColor fill);
void dg_color_set_source (cairo_t *cr, DgColor color);
