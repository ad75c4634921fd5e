/* A comparison as a callgrind file. The format has no negative costs, so each event becomes five:
 * the size of the change, its increase, its decrease, and the costs before and after. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

#include "analysis/deltas.h"

/* @event_names is NULL for all that fit. @notes gains what other tools will not see. */
gboolean dg_callgrind_write (const DgDeltas *deltas, char *const *event_names, FILE *stream,
                             DgWarnings *notes, GCancellable *cancellable, GError **error);
