/* gzip, xz and zstd. Each takes several members in a row and checks their checksums. */
#define ZLIB_CONST

#include <lzma.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "readers/input/codec.h"

/* Enough for "xz -9" and "zstd --long=28". */
#define MOST_WINDOW_BITS 28

static gboolean
starts_with (const guint8 *head, gsize length, const char *magic, gsize magic_length)
{
  return length >= magic_length && memcmp (head, magic, magic_length) == 0;
}

typedef struct
{
  z_stream stream;
  gboolean between_members;
} Gzip;

static gboolean
gzip_recognises (const guint8 *head, gsize length)
{
  return starts_with (head, length, "\x1f\x8b", 2);
}

static gpointer
gzip_start (void)
{
  Gzip *gzip = g_new0 (Gzip, 1);
  if (inflateInit2 (&gzip->stream, MAX_WBITS + 16) != Z_OK)
    g_clear_pointer (&gzip, g_free);
  return gzip;
}

static DgCodecStatus
gzip_step (gpointer state, DgCodecBuffers *buffers)
{
  Gzip *gzip = state;
  z_stream *stream = &gzip->stream;
  /* Archivers pad the last member with zeros. */
  while (gzip->between_members && buffers->n_in > 0 && buffers->in[0] == 0)
    dg_codec_buffers_advance (buffers, 1, 0);
  if (gzip->between_members && buffers->n_in == 0)
    return DG_CODEC_AT_BOUNDARY;

  stream->next_in = buffers->in;
  stream->avail_in = (uInt) buffers->n_in;
  stream->next_out = buffers->out;
  stream->avail_out = (uInt) buffers->n_out;
  const int result = inflate (stream, Z_NO_FLUSH);
  dg_codec_buffers_advance (buffers, buffers->n_in - stream->avail_in,
                            buffers->n_out - stream->avail_out);
  gzip->between_members = result == Z_STREAM_END;
  if (result == Z_STREAM_END)
    return inflateReset (stream) == Z_OK ? DG_CODEC_AT_BOUNDARY : DG_CODEC_CORRUPT;
  if (result == Z_OK || result == Z_BUF_ERROR)
    return DG_CODEC_MIDWAY;
  return result == Z_MEM_ERROR ? DG_CODEC_NO_MEMORY : DG_CODEC_CORRUPT;
}

static void
gzip_finish (gpointer state)
{
  inflateEnd (&((Gzip *) state)->stream);
  g_free (state);
}

const DgCodec dg_codec_gzip = { "gzip", TRUE, gzip_recognises, gzip_start, gzip_step, gzip_finish };

static gboolean
xz_recognises (const guint8 *head, gsize length)
{
  return starts_with (head, length, "\3757zXZ", 6);
}

static gpointer
xz_start (void)
{
  lzma_stream *stream = g_new0 (lzma_stream, 1);
  if (lzma_stream_decoder (stream, (guint64) 1 << MOST_WINDOW_BITS, LZMA_CONCATENATED) != LZMA_OK)
    g_clear_pointer (&stream, g_free);
  return stream;
}

static DgCodecStatus
xz_step (gpointer state, DgCodecBuffers *buffers)
{
  lzma_stream *stream = state;
  stream->next_in = buffers->in;
  stream->avail_in = buffers->n_in;
  stream->next_out = buffers->out;
  stream->avail_out = buffers->n_out;
  const lzma_ret result = lzma_code (stream, buffers->is_last ? LZMA_FINISH : LZMA_RUN);
  dg_codec_buffers_advance (buffers, buffers->n_in - stream->avail_in,
                            buffers->n_out - stream->avail_out);
  if (result == LZMA_STREAM_END)
    return DG_CODEC_AT_BOUNDARY;
  if (result == LZMA_OK || result == LZMA_BUF_ERROR)
    return DG_CODEC_MIDWAY;
  return result == LZMA_MEM_ERROR || result == LZMA_MEMLIMIT_ERROR ? DG_CODEC_NO_MEMORY
                                                                   : DG_CODEC_CORRUPT;
}

static void
xz_finish (gpointer state)
{
  lzma_end (state);
  g_free (state);
}

const DgCodec dg_codec_xz = { "xz", TRUE, xz_recognises, xz_start, xz_step, xz_finish };

typedef struct
{
  ZSTD_DCtx *context;
  gboolean between_frames;
} Zstd;

static gboolean
zstd_recognises (const guint8 *head, gsize length)
{
  /* The second is a skippable frame, with which pzstd starts. */
  return starts_with (head, length, "\x28\xb5\x2f\xfd", 4) ||
         starts_with (head, length, "\x50\x2a\x4d\x18", 4);
}

static gpointer
zstd_start (void)
{
  const Zstd zstd = { ZSTD_createDCtx (), FALSE };
  if (zstd.context == NULL)
    return NULL;
  ZSTD_DCtx_setParameter (zstd.context, ZSTD_d_windowLogMax, MOST_WINDOW_BITS);
  return g_memdup2 (&zstd, sizeof zstd);
}

static DgCodecStatus
zstd_step (gpointer state, DgCodecBuffers *buffers)
{
  Zstd *zstd = state;
  if (zstd->between_frames && buffers->n_in == 0)
    return DG_CODEC_AT_BOUNDARY;
  ZSTD_inBuffer in = { buffers->in, buffers->n_in, 0 };
  ZSTD_outBuffer out = { buffers->out, buffers->n_out, 0 };
  const size_t result = ZSTD_decompressStream (zstd->context, &out, &in);
  dg_codec_buffers_advance (buffers, in.pos, out.pos);
  zstd->between_frames = result == 0;
  if (!ZSTD_isError (result))
    return result == 0 ? DG_CODEC_AT_BOUNDARY : DG_CODEC_MIDWAY;
  const ZSTD_ErrorCode code = ZSTD_getErrorCode (result);
  return code == ZSTD_error_memory_allocation || code == ZSTD_error_frameParameter_windowTooLarge
             ? DG_CODEC_NO_MEMORY
             : DG_CODEC_CORRUPT;
}

static void
zstd_finish (gpointer state)
{
  ZSTD_freeDCtx (((Zstd *) state)->context);
  g_free (state);
}

const DgCodec dg_codec_zstd = { "zstd", TRUE, zstd_recognises, zstd_start, zstd_step, zstd_finish };
