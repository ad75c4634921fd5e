/* An annotation for a terminal: a unified diff with the costs in front of each line. */
#pragma once

#include <stdio.h>

#include "analysis/source/annotation.h"

typedef struct
{
  gboolean every_file;
  gboolean whole_file;
  gboolean colour;
  /* 0 for any. */
  guint width;
} DgAnnotateTextOptions;

/* Lists the lines of @file and sums up the other files, unless every file is asked for. */
void dg_write_annotation_text (const DgAnnotation *annotation, guint32 file,
                               const DgAnnotateTextOptions *options, FILE *stream);
