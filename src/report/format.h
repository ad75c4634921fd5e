/* The kinds of file that Deltagrind writes. */
#pragma once

#include <glib.h>

typedef enum
{
  DG_FORMAT_TEXT,
  DG_FORMAT_JSON,
  DG_FORMAT_CSV,
  DG_FORMAT_MARKDOWN,
  DG_FORMAT_CALLGRIND,
  DG_FORMAT_CACHEGRIND,
  DG_FORMAT_FOLDED,
  DG_FORMAT_PPROF,
  DG_FORMAT_PNG,
  DG_FORMAT_SVG,
  DG_FORMAT_PDF,
} DgFormat;

#define DG_N_FORMATS 11

/* Sets of formats are bit masks. */
#define DG_FORMAT_BIT(format) (1U << (format))
#define DG_ALL_FORMATS (DG_FORMAT_BIT (DG_N_FORMATS) - 1)
#define DG_PICTURE_FORMATS                                                                         \
  (DG_FORMAT_BIT (DG_FORMAT_PNG) | DG_FORMAT_BIT (DG_FORMAT_SVG) | DG_FORMAT_BIT (DG_FORMAT_PDF))

/* The value of --format: "markdown". */
const char *dg_format_get_id (DgFormat format);
/* With its dot: ".md". */
const char *dg_format_get_suffix (DgFormat format);
gboolean dg_format_from_id (const char *id, DgFormat *format);
/* By suffix, or by Valgrind's habit of "callgrind.out.NAME". FALSE when @path does not tell. */
gboolean dg_format_from_path (const char *path, DgFormat *format);
/* The format of picture that @path names, or else @usual. */
DgFormat dg_picture_format_for_path (const char *path, DgFormat usual);

static inline gboolean
dg_format_is_picture (DgFormat format)
{
  return (DG_FORMAT_BIT (format) & DG_PICTURE_FORMATS) != 0;
}
