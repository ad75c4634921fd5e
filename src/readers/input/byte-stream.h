/* Bytes from a file descriptor, through any number of codecs. Its errors do not name the file. */
#pragma once

#include <gio/gio.h>

#include "readers/input/codec.h"
#include "readers/input/progress.h"

typedef struct DgByteStream DgByteStream;

/* @fd stays open. @progress and @cancellable may be NULL. */
DgByteStream *dg_byte_stream_new (int fd, DgProgress *progress, GCancellable *cancellable);
/* Takes @inner. */
DgByteStream *dg_byte_stream_new_decoder (DgByteStream *inner, const DgCodec *codec);
void dg_byte_stream_free (DgByteStream *stream);

/* The first 64 KiB, or all there is, followed by a NUL. Only before any read. */
const guint8 *dg_byte_stream_peek (DgByteStream *stream, gsize *length, GError **error);
/* Drops bytes that were peeked at. */
void dg_byte_stream_skip (DgByteStream *stream, gsize length);
/* 0 at the end and -1 on an error. @size is at least four. */
gssize dg_byte_stream_read (DgByteStream *stream, guint8 *buffer, gsize size, GError **error);

/* The name of a codec whose input ended midway, or NULL. */
const char *dg_byte_stream_get_cut_codec (const DgByteStream *stream);
