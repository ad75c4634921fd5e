/* The events that a perf recording names. Their columns are only known at its end. */
#pragma once

#include "model/profile-builder.h"
#include "readers/sampled/span.h"

typedef struct DgPerfEvents DgPerfEvents;

DgPerfEvents *dg_perf_events_new (void);
void dg_perf_events_free (DgPerfEvents *events);

/* Counts from 0 in order of first use; DG_NO_ID past the limit. @spelling may be empty. */
guint32 dg_perf_events_find (DgPerfEvents *events, DgSpan spelling, gboolean has_period);
/* Adds them to @builder, and returns the column of each. */
guint32 *dg_perf_events_add_columns (const DgPerfEvents *events, DgProfileBuilder *builder);
