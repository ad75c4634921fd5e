/* From a diff to the edits behind its findings. The window and the command line share it. */
#pragma once

#include "analysis/diff.h"
#include "state/source-locations.h"

/* Blocks. Gives a diff with the same costs and better findings, or @diff again when no source is
 * found. A folder or revision that does not exist is an error. With @recall, a side without a
 * location gets the one that is remembered for its profile. */
DgDiff *dg_edit_job_run (const DgDiff *diff, const DgSourceLocations *locations, gboolean recall,
                         GCancellable *cancellable, GError **error);

/* What the same gave in a worker. */
typedef struct
{
  /* After an error, the diff that it started with. */
  DgDiff *diff;
  GError *error;
  /* With those that were recalled. */
  DgSourceLocations locations;
} DgEditSearch;

void dg_edit_search_free (DgEditSearch *search);
/* dg_job_finish() gives a DgEditSearch. */
void dg_edit_job_start (const DgDiff *diff, const DgSourceLocations *locations, gboolean recall,
                        GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data);
