/* Decides which of a function's files on one side is which on the other, and which is its own. */
#pragma once

#include "analysis/source/annotation.h"

/* Adds the files to @annotation. Takes the records of both sides' @groups, which are merged. */
void dg_annotation_pair_files (DgAnnotation *annotation, DgRecordGroups *groups,
                               gboolean machine_code);
