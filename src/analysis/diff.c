#include "analysis/diff.h"

#include "analysis/events/other-events.h"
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

/* The costs beside a hunk are of one event and one scale. */
static gboolean
is_measured_as_saved (const DgDeltas *deltas)
{
  const DgMeasure *saved = &deltas->comparison->saved_measure;
  const DgMeasure *now = &deltas->measure;
  const guint32 event = saved->event != NULL
                            ? dg_comparison_find_event (deltas->comparison, saved->event)
                            : dg_comparison_get_default_event (deltas->comparison);
  return event != DG_NO_ID && &deltas->comparison->events[event] == dg_deltas_get_event (deltas) &&
         g_strcmp0 (now->after_event, saved->after_event) == 0 &&
         now->normalise == saved->normalise && now->factor == saved->factor &&
         g_strcmp0 (now->function, saved->function) == 0;
}

DgDiff *
dg_diff_new_with_findings (const DgDeltas *deltas, DgFindings *findings)
{
  DgDiff *diff = g_atomic_rc_box_new0 (DgDiff);
  *diff = (DgDiff){ deltas->comparison, dg_deltas_ref (deltas), findings,
                    dg_deltas_find_dissenting_event (deltas) };
  return diff;
}

DgDeltas *
dg_diff_measure (const DgComparison *comparison, const DgMeasure *measure, GError **error)
{
  const DgMeasure chosen = choose_measure (measure, &comparison->saved_measure);
  return dg_deltas_new (comparison, &chosen, error);
}

DgDiff *
dg_diff_new (const DgComparison *comparison, const DgMeasure *measure, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (DgDeltas) deltas = dg_diff_measure (comparison, measure, error);
  return deltas != NULL ? dg_diff_explain (deltas, cancellable, error) : NULL;
}

DgDiff *
dg_diff_explain (const DgDeltas *deltas, GCancellable *cancellable, GError **error)
{
  const DgComparison *comparison = deltas->comparison;
  DgFindings *findings = dg_findings_new (deltas, cancellable, error);
  if (findings != NULL && comparison->saved_locations != NULL && is_measured_as_saved (deltas))
    {
      g_autoptr (DgFindings) plain = findings;
      findings = dg_findings_relocate (plain, deltas, comparison->saved_locations);
    }
  return findings != NULL ? dg_diff_new_with_findings (deltas, findings) : NULL;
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
