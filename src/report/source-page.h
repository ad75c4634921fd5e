/* An annotation as a page of lines: a unified diff with the costs in front of each line, or
 * two builds' machine code side by side. Terminal text, Markdown and pictures show this one. Its
 * text is translated and plain. */
#pragma once

#include "analysis/source/annotation.h"
#include "report/number-text.h"
#include "report/tone.h"

/* Six costs, two positions, and the code of one side or both. */
#define DG_MAX_PAGE_CELLS 10

typedef enum
{
  DG_PAGE_TITLE,
  DG_PAGE_NOTE,
  /* The cells of these two are padded, to line up in a font of fixed width. */
  DG_PAGE_HEADINGS,
  DG_PAGE_CODE,
} DgPageLineKind;

typedef struct
{
  DgPageLineKind kind;
  DgLineChange change;
  char *cells[DG_MAX_PAGE_CELLS];
  DgTone tones[DG_MAX_PAGE_CELLS];
  guint n_cells;
} DgPageLine;

typedef struct
{
  /* The file whose lines are listed, while the others are summed up; unless @every_file. */
  guint32 file;
  gboolean every_file;
  gboolean whole_file;
  /* As in DgListingOptions. */
  guint32 max_rows;
  DgTextStyle style;
  /* The columns that there is room for, or 0. */
  guint width;
} DgPageOptions;

/* Of DgPageLine. */
GArray *dg_source_page_new (const DgAnnotation *annotation, const DgPageOptions *options);
