/* The events that a perf recording names. Their columns are only known at its end. */
#pragma once

#include "readers/sampled/sample-tally.h"

typedef struct DgPerfEvents DgPerfEvents;

DgPerfEvents *dg_perf_events_new (void);
void dg_perf_events_free (DgPerfEvents *events);

/* Counts from 0 in order of first use; DG_NO_ID past the limit. @spelling may be empty. */
guint32 dg_perf_events_find (DgPerfEvents *events, DgSpan spelling, gboolean has_period);
/* On a processor with several kinds of core, the event that @event is one kind's share of:
 * "cycles" for "cpu_atom/cycles/". DG_NO_ID for any other. */
guint32 dg_perf_events_get_whole (const DgPerfEvents *events, guint32 event);
/* Adds them to @builder, and returns the column of each. */
DgSampleColumn *dg_perf_events_add_columns (const DgPerfEvents *events, DgProfileBuilder *builder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPerfEvents, dg_perf_events_free)
