/* Finds the files of one Callgrind run: NAME, NAME.N for dump N, NAME-TT and NAME.N-TT per thread.
 */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"

/* The files that opening @path stands for, in the order in which they were written. Never empty:
 * it is @path alone where there are no siblings, or where @path is itself one dump. */
GStrv dg_run_files_find (const char *path, GCancellable *cancellable);

/* @paths less those that another of them brings along: "NAME*" names the dumps of NAME too, and
 * they must not count twice. */
GStrv dg_run_files_drop_siblings (char *const *paths, GCancellable *cancellable);
/* Whether Callgrind wrote @part as the program ended. */
gboolean dg_part_ends_run (const DgPart *part);
/* Warns where @profile, which is not yet shared, is only some of a run. */
void dg_run_files_check (DgProfile *profile, const char *path);
/* Takes that back where the @pieces of @sum make whole runs, as gungraun's renamed dumps do. */
void dg_run_files_check_sum (DgProfile *sum, DgProfile *const *pieces, guint n_pieces);

/* ".gz" or the like, or "". The files of a run may all have been packed, as by "gzip NAME*". */
const char *dg_path_get_packing_suffix (const char *path);
