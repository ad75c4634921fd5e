/* Sets two builds of a function side by side, each in the order of its addresses. */
#pragma once

#include "analysis/source/annotation.h"

/* As dg_annotated_file_align(), for a file of @annotation that is machine code. The files of its
 * source must be aligned. */
void dg_align_instructions (const DgAnnotation *annotation, DgAnnotatedFile *file);
