/* An annotation for a terminal: a unified diff with the costs in front of each line. */
#pragma once

#include "analysis/source/annotation.h"
#include "cli/terminal.h"

typedef struct
{
  gboolean every_file;
  gboolean whole_file;
} DgAnnotateTextOptions;

/* Lists the lines of @file and sums up the other files, unless every file is asked for. */
void dg_write_annotation_text (const DgAnnotation *annotation, guint32 file,
                               const DgAnnotateTextOptions *options, const DgTextTarget *target);
