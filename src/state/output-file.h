/* Writes a file whole or not at all: into a temporary file beside it, which then takes its name. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

#include "analysis/source/annotation.h"

typedef struct DgOutputFile DgOutputFile;

/* From now on no output replaces one of @paths, under any name. They stand in for those that @owner
 * gave before; NULL withdraws them. Any thread may call it. */
void dg_output_protect (gconstpointer owner, char *const *paths);

/* It writes through symbolic links. A device, a pipe or a descriptor such as /dev/stderr is written
 * directly; NULL or "-" is standard output. */
DgOutputFile *dg_output_file_open (const char *path, GError **error);
/* The same, and it refuses the files of both sides too. */
DgOutputFile *dg_output_file_open_for_comparison (const char *path, const DgComparison *comparison,
                                                  GError **error);
/* The same, and it refuses the function's sources and binaries as well. */
DgOutputFile *dg_output_file_open_for_annotation (const char *path, const DgAnnotation *annotation,
                                                  GError **error);
/* Writers need not check each write: commit reports the first that failed. */
FILE *dg_output_file_get_stream (const DgOutputFile *file);
gboolean dg_output_file_commit (DgOutputFile *file, GError **error);
/* Without a commit, what was at the path stays as it was. */
void dg_output_file_free (DgOutputFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgOutputFile, dg_output_file_free)
