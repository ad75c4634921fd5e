/* A file or pipe as a stream of plain bytes: unpacked, and if it is text, in UTF-8 without a byte
 * order mark. Packed data that is cut short ends the stream, and is reported as damage. Errors do
 * not name the file. */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"
#include "readers/input/progress.h"
#include "readers/input/span.h"

G_DECLARE_FINAL_TYPE (DgProfileStream, dg_profile_stream, DG, PROFILE_STREAM, GInputStream)

/* "-" is standard input. @progress may be NULL, and must outlive the stream. */
DgProfileStream *dg_profile_stream_open (const char *path, DgProgress *progress,
                                         GCancellable *cancellable, GError **error);

const DgProfileFile *dg_profile_stream_get_file (const DgProfileStream *self);
gboolean dg_profile_stream_is_packed (const DgProfileStream *self);
/* The first 64 KiB, or all there is. It is valid until the first read, which starts with it. */
DgSpan dg_profile_stream_get_head (const DgProfileStream *self);
/* Once at the end: why the bytes are not whole, or NULL. */
const char *dg_profile_stream_get_damage (const DgProfileStream *self);
