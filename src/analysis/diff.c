#include "analysis/diff.h"

#include "analysis/measuring.h"

/* A reopened export is measured as it was until an event is chosen. The result borrows. */
static DgMeasure
choose_measure (const DgMeasure *asked, const DgMeasure *saved)
{
  if (asked == NULL)
    return *saved;
  if (asked->event != NULL || asked->after_event != NULL)
    return *asked;
  DgMeasure measure =
      asked->normalise != DG_NORMALISE_NONE || asked->insists_on_none ? *asked : *saved;
  measure.event = saved->event;
  measure.after_event = saved->after_event;
  return measure;
}

DgDiff *
dg_diff_new (const DgComparison *comparison, const DgMeasure *measure, GCancellable *cancellable,
             GError **error)
{
  const DgMeasure chosen = choose_measure (measure, &comparison->saved_measure);
  g_autoptr (DgDeltas) deltas = dg_deltas_new (comparison, &chosen, error);
  if (deltas == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  DgDiff *diff = g_atomic_rc_box_new0 (DgDiff);
  diff->comparison = deltas->comparison;
  diff->deltas = dg_deltas_ref (deltas);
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
