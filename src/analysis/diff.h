/* A finished comparison in one event, with its findings: what a tab shows and a report prints.
 * Immutable and reference-counted. */
#pragma once

#include <gio/gio.h>

#include "analysis/findings/findings.h"

typedef struct
{
  const DgComparison *comparison;
  DgDeltas *deltas;
  DgFindings *findings;
  /* See dg_deltas_find_dissenting_event(). */
  guint32 dissenting_event;
} DgDiff;

DgDiff *dg_diff_new (const DgComparison *comparison, const DgMeasure *measure,
                     GCancellable *cancellable, GError **error);
/* Its two halves, of which the first is much quicker. */
DgDeltas *dg_diff_measure (const DgComparison *comparison, const DgMeasure *measure,
                           GError **error);
DgDiff *dg_diff_explain (const DgDeltas *deltas, GCancellable *cancellable, GError **error);
/* Takes @findings. */
DgDiff *dg_diff_new_with_findings (const DgDeltas *deltas, DgFindings *findings);
DgDiff *dg_diff_ref (const DgDiff *diff);
void dg_diff_unref (DgDiff *diff);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgDiff, dg_diff_unref)
