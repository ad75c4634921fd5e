/* A page of source, as dg_source_page_new() makes it, as a picture just large enough for it. */
#pragma once

#include "render/style/image.h"

/* A failed write is left in @stream's error flag. */
gboolean dg_source_page_write_picture (const GArray *page, DgFormat format, gboolean dark,
                                       FILE *stream, GError **error);
