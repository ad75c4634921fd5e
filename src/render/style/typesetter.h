/* Measures and draws single lines of plain text. Widths do not depend on the zoom or the output
 * format. A typesetter belongs to the thread that made it. */
#pragma once

#include "render/style/palette.h"

typedef struct DgTypesetter DgTypesetter;

/* Bold is TRUE, so a flag can stand for a style. */
enum
{
  DG_FONT_BOLD = 1,
  DG_FONT_ITALIC = 2,
};

typedef struct
{
  /* In pixels. */
  double size;
  int style;
} DgFont;

typedef enum
{
  DG_TEXT_LEFT,
  DG_TEXT_CENTRE,
  DG_TEXT_RIGHT,
} DgTextAlign;

/* Where a line goes: between @x and @x + @width, with its middle at the height @y. */
typedef struct
{
  double x;
  double y;
  double width;
  DgTextAlign align;
} DgTextSlot;

/* @family may be NULL, for the default. */
DgTypesetter *dg_typesetter_new (const char *family);
void dg_typesetter_free (DgTypesetter *typesetter);

/* @text may come from a profile: these pass it through dg_plain_text(). */
double dg_typesetter_measure (DgTypesetter *typesetter, DgFont font, const char *text);
/* What follows the first "::" outside brackets, or NULL. */
const char *dg_name_skip_scope (const char *name);
/* The end of @name, without as many of its outer scopes as keep it from fitting @width. */
const char *dg_typesetter_shorten_name (DgTypesetter *typesetter, DgFont font, double width,
                                        const char *name);
/* Ellipsises what is too long, and draws nothing where too little would be left to read.
 * Returns the width that it drew. */
double dg_typesetter_draw (DgTypesetter *typesetter, cairo_t *cr, DgFont font, DgColor color,
                           DgTextSlot slot, const char *text);
/* The same for a function's name, which gives up its outer scopes before its end. */
double dg_typesetter_draw_name (DgTypesetter *typesetter, cairo_t *cr, DgFont font, DgColor color,
                                DgTextSlot slot, const char *name);
/* All of @text or nothing, as a number needs. */
double dg_typesetter_draw_whole (DgTypesetter *typesetter, cairo_t *cr, DgFont font, DgColor color,
                                 DgTextSlot slot, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgTypesetter, dg_typesetter_free)
