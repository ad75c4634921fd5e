/* From a request to a diff: load, match, measure, find. The window and the command line share it.
 */
#pragma once

#include "analysis/diff.h"
#include "state/request.h"

/* What an earlier run has already done. It is borrowed, and all of it may be NULL. */
typedef struct
{
  /* Stands for that side's input, whatever its files hold by now. */
  const DgProfile *profiles[DG_N_SIDES];
  /* Stands for both inputs and the matching options: only the measure is new. */
  const DgComparison *comparison;
} DgReuse;

/* Blocks. @reuse and @progress may be NULL. */
DgDiff *dg_diff_job_run (const DgRequest *request, const DgReuse *reuse, DgProgress *progress,
                         GCancellable *cancellable, GError **error);

/* Its first half, for a caller that wants the events of two profiles that share none. */
DgComparison *dg_diff_job_compare (const DgRequest *request, const DgReuse *reuse,
                                   DgProgress *progress, GCancellable *cancellable, GError **error);
