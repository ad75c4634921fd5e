/* Finds the files of one Callgrind run: NAME, NAME.N for dump N, NAME-TT and NAME.N-TT per thread.
 */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"

/* The files that opening @path stands for, in the order in which they were written. Never empty:
 * it is @path alone where there are no siblings, or where @path is itself one dump. */
GStrv dg_run_files_find (const char *path, GCancellable *cancellable);

/* Warns where @profile, which is not yet shared, is only some of a run, or was several files. */
void dg_run_files_check (DgProfile *profile, const char *path);
