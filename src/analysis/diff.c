#include "analysis/diff.h"

DgDiff *
dg_diff_new (const DgComparison *comparison, const DgMeasure *measure, GError **error)
{
  DgDeltas *deltas = dg_deltas_new (comparison, measure, error);
  if (deltas == NULL)
    return NULL;
  DgDiff *diff = g_atomic_rc_box_new0 (DgDiff);
  diff->comparison = deltas->comparison;
  diff->deltas = deltas;
  diff->findings = dg_findings_new (deltas);
  return diff;
}

DgDiff *
dg_diff_ref (const DgDiff *diff)
{
  return g_atomic_rc_box_acquire ((DgDiff *) diff);
}

static void
clear (gpointer data)
{
  DgDiff *diff = data;
  dg_findings_free (diff->findings);
  dg_deltas_unref (diff->deltas);
}

void
dg_diff_unref (DgDiff *diff)
{
  if (diff != NULL)
    g_atomic_rc_box_release_full (diff, clear);
}
