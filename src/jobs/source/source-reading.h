/* Reads both versions of the program's files, and decides which of them can be trusted. It blocks.
 */
#pragma once

#include "analysis/edits/source-file.h"
#include "jobs/source/source-finder.h"

/* Gives @files their texts and costs, and adds the headers that they include. @finders are each
 * side's. */
void dg_source_files_read (DgSourceFiles *files, const DgDeltas *deltas,
                           DgSourceFinder *const *finders, GCancellable *cancellable);
