/* Finds the binaries that a function ran from, and shows their instructions beside its costs. */
#pragma once

#include "analysis/source/annotated-file.h"
#include "jobs/source/source-finder.h"

/* Blocks. Gives each side of @file the instructions of its binary, or a notice on why it has none.
 */
void dg_binaries_disassemble (DgAnnotatedFile *file, const DgComparison *comparison,
                              DgSourceFinder *const *finders, GCancellable *cancellable);
