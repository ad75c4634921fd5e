/* The JSON of "annotate". docs/command-line.md describes it. */
#pragma once

#include <stdio.h>

#include "analysis/source/listing.h"

/* All files of @annotation must be aligned. */
void dg_write_annotation_json (const DgAnnotation *annotation, const DgListingOptions *options,
                               FILE *stream);
