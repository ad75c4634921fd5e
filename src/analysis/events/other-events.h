/* The events beside the one that a diff measures: their costs, their rates, and their story. */
#pragma once

#include "analysis/deltas.h"

/* The costs in another event that both sides have, never normalised, or NULL if they overflow.
 * They belong to @deltas. The first call for an event takes linear time, so leave it to a worker.
 */
const DgDeltas *dg_deltas_get_other (const DgDeltas *deltas, guint32 event);

/* Misses per access, as Valgrind's summary and perf stat give them. */
typedef struct
{
  /* As JSON has it. */
  const char *id;
  const char *misses[4];
  const char *accesses[4];
} DgRate;

/* NULL past the last. */
const DgRate *dg_rate_get (guint index);
/* Whether both sides have its events. */
gboolean dg_rate_exists (const DgRate *rate, const DgComparison *comparison);
/* In @row, or for DG_NO_ID in the whole run. NaN without an access. */
double dg_rate_measure (const DgRate *rate, const DgDeltas *deltas, DgId row, DgMetric metric,
                        DgSide side);

/* The event that most contradicts the measured one, or DG_NO_ID: it went the other way, or it
 * changed where that did not. Like dg_deltas_get_other(), it may take time. */
guint32 dg_deltas_find_dissenting_event (const DgDeltas *deltas);
