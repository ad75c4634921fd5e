/* Signed self deltas per function, as cg_diff writes them and cg_annotate reads them. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

#include "analysis/deltas.h"

/* @event_names is NULL for all recorded events. @notes gains what was left out. */
gboolean dg_cachegrind_write (const DgDeltas *deltas, char *const *event_names, FILE *stream,
                              DgWarnings *notes, GCancellable *cancellable, GError **error);
