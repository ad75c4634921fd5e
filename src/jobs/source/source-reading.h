/* Reads both versions of the program's files, and decides which of them can be trusted. It blocks.
 */
#pragma once

#include "analysis/edits/source-file.h"
#include "jobs/source/source-finder.h"

/* A profile can name any number of files, and each costs a search. */
#define DG_MAX_SOURCE_FILES 3000U

/* Gives each of @versions, which have texts, its definitions; or adds why not to @notices. */
gboolean dg_source_versions_define (const GPtrArray *versions, DgWarnings *notices,
                                    GCancellable *cancellable);

/* Gives @files their texts and costs, and adds the headers that they include. @finders are each
 * side's. */
void dg_source_files_read (DgSourceFiles *files, const DgDeltas *deltas,
                           DgSourceFinder *const *finders, GCancellable *cancellable);
