/* What callgrind and cachegrind files share: their events and their header. Other tools print
 * their text as it stands, so it all goes through dg_plain_text(). */
#pragma once

#include "writers/writer.h"

/* At most @most DgDeltas, each normalised as the diff is: those that the user chose, or else all
 * that both sides have, with the diff's first and the @derived ones only if asked for. */
GPtrArray *dg_export_events (const DgWriting *writing, gboolean derived, guint most,
                             GError **error);
/* The "desc:" lines, which say what was compared and repeat @notes, then "cmd:". */
void dg_export_write_description (const DgDeltas *deltas, const DgWarnings *notes, FILE *stream);
/* A name, file or object without outer spaces; "???" where there is none. */
char *dg_export_dup_name (const char *text);
