/* From a row to its annotated source or machine code. The window and the command line share it. */
#pragma once

#include "analysis/source/annotation.h"
#include "state/request.h"
#include "state/source-locations.h"

/* The first file whose text can be found: the function's own, if possible. */
#define DG_FIRST_FILE_FOUND DG_NO_ID
#define DG_EVERY_FILE (DG_NO_ID - 1)

/* Borrows all that it points to. */
typedef struct
{
  const DgDeltas *deltas;
  DgId row;
  /* Whose text to read: an index into the annotation's files, or one of the two values above. */
  guint32 file;
  DgSourceLocations locations;
  /* A side without a location gets the one that is remembered for its profile. */
  gboolean recall;
  /* For machine code, the request that made @deltas, to read its profiles again. Else NULL. */
  const DgRequest *machine_code;
} DgAnnotateRequest;

typedef struct
{
  /* All its files are aligned. It has none for a function without costs. */
  DgAnnotation *annotation;
  /* The file whose text was read. */
  guint32 file;
  /* With those that were recalled. */
  DgSourceLocations locations;
  /* A folder or revision that does not exist. A notice says the same. */
  GError *location_error;
} DgAnnotateResult;

void dg_annotate_result_free (DgAnnotateResult *result);

/* Blocks. */
DgAnnotateResult *dg_annotate_job_run (const DgAnnotateRequest *request, GCancellable *cancellable,
                                       GError **error);
/* The same in a worker, on a copy of @request. Finish it with dg_job_finish(). */
void dg_annotate_job_start (const DgAnnotateRequest *request, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data);

/* Blocks. Gives each side without a location the one that is remembered for its profile. */
void dg_source_locations_recall (DgSourceLocations *locations, const DgComparison *comparison);
/* Stores @location for later requests that recall. Finish it with dg_job_finish(), whose result is
 * only to be compared with NULL. */
void dg_remember_location_start (const DgProfile *profile, const DgSourceLocation *location,
                                 GAsyncReadyCallback callback, gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgAnnotateResult, dg_annotate_result_free)
