/* The writers of a diff, one for each format of file. */
#pragma once

#include "analysis/stacks.h"
#include "report/report.h"

typedef struct
{
  const DgDiff *diff;
  const DgReportOptions *options;
  FILE *stream;
  /* Gains what the format could not hold. */
  DgWarnings *notes;
  /* A writer then stops short, and need not fail: the caller has to check. */
  GCancellable *cancellable;
} DgWriting;

typedef gboolean (*DgWriteFunc) (const DgWriting *writing, GError **error);

gboolean dg_json_write (const DgWriting *writing, GError **error);
gboolean dg_csv_write (const DgWriting *writing, GError **error);
gboolean dg_markdown_write (const DgWriting *writing, GError **error);
/* The format has no negative costs, so each event becomes five: the size of the change, its
 * increase, its decrease, and the costs before and after. */
gboolean dg_callgrind_write (const DgWriting *writing, GError **error);
/* Signed self deltas per function, as cg_diff writes them and cg_annotate reads them. */
gboolean dg_cachegrind_write (const DgWriting *writing, GError **error);
/* @stacks, of DgStackNode, as flamegraph.pl draws them: "a;b;c 10 12", or one column for one
 * profile. Fails on a negative cost, which the format lacks. */
gboolean dg_folded_write (const DgWriting *writing, const GArray *stacks, GError **error);
/* The same as a pprof profile, in which Before is the base of a diff. */
gboolean dg_pprof_write (const DgWriting *writing, const GArray *stacks, GError **error);

static inline gboolean
dg_writing_goes_on (const DgWriting *writing)
{
  return !g_cancellable_is_cancelled (writing->cancellable);
}
