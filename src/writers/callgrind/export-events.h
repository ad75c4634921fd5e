/* Which events go into a callgrind or cachegrind file, and their costs. */
#pragma once

#include <gio/gio.h>

#include "analysis/deltas.h"

typedef struct
{
  /* What the user chose; NULL for all that both sides have. */
  char *const *names;
  /* Whether "all" takes in the derived events. */
  gboolean derived;
  guint most;
} DgEventChoice;

/* One DgDeltas per event, each normalised as @deltas is. Unless names were chosen, the event of
 * @deltas comes first. @notes says what was left out. */
GPtrArray *dg_export_events (const DgDeltas *deltas, const DgEventChoice *choice, DgWarnings *notes,
                             GCancellable *cancellable, GError **error);
