#define ZLIB_CONST

#include "readers/input/decoder.h"

#include <glib/gi18n.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "model/errors.h"
#include "model/profile-limits.h"

#define MOST_WINDOW_BITS 28
/* liblzma's limit covers its own state as well as the dictionary. */
#define MOST_XZ_BYTES (((guint64) 1 << MOST_WINDOW_BITS) + ((guint64) 1 << 20))

typedef enum
{
  /* In the middle of a member, so the input must not end here. */
  MIDWAY,
  AT_BOUNDARY,
  CORRUPT,
  NO_MEMORY,
} Status;

G_DECLARE_FINAL_TYPE (DgDecoder, dg_decoder, DG, DECODER, GObject)

/* Moves the positions of both buffers past what it used and what it wrote. */
typedef Status (*Step) (DgDecoder *self, ZSTD_inBuffer *in, ZSTD_outBuffer *out, gboolean is_last);

struct _DgDecoder
{
  GObject parent_instance;
  const char *name;
  Step step;
  Status status;
  const DgDecoder *outer;
  guint64 n_read;
  guint64 n_written;
  z_stream gzip;
  lzma_stream xz;
  ZSTD_DCtx *zstd;
};

/* GZlibDecompressor would stop after the first member, without a word. */
static Status
step_gzip (DgDecoder *self, ZSTD_inBuffer *in, ZSTD_outBuffer *out, gboolean is_last G_GNUC_UNUSED)
{
  z_stream *stream = &self->gzip;
  const guint8 *bytes = in->src;
  if (self->n_read == 0 && stream->state == NULL && inflateInit2 (stream, MAX_WBITS + 16) != Z_OK)
    return NO_MEMORY;
  /* Archivers pad the last member with zeros. */
  while (self->status == AT_BOUNDARY && in->pos < in->size && bytes[in->pos] == 0)
    in->pos++;
  if (self->status == AT_BOUNDARY && in->pos == in->size)
    return AT_BOUNDARY;

  stream->next_in = bytes + in->pos;
  stream->avail_in = (uInt) (in->size - in->pos);
  stream->next_out = out->dst;
  stream->avail_out = (uInt) out->size;
  const int result = inflate (stream, Z_NO_FLUSH);
  in->pos = in->size - stream->avail_in;
  out->pos = out->size - stream->avail_out;
  if (result == Z_STREAM_END)
    return inflateReset (stream) == Z_OK ? AT_BOUNDARY : CORRUPT;
  if (result == Z_OK || result == Z_BUF_ERROR)
    return MIDWAY;
  return result == Z_MEM_ERROR ? NO_MEMORY : CORRUPT;
}

static Status
step_xz (DgDecoder *self, ZSTD_inBuffer *in, ZSTD_outBuffer *out, gboolean is_last)
{
  lzma_stream *stream = &self->xz;
  if (self->n_read == 0 &&
      lzma_stream_decoder (stream, MOST_XZ_BYTES, LZMA_CONCATENATED) != LZMA_OK)
    return NO_MEMORY;
  stream->next_in = in->src;
  stream->avail_in = in->size;
  stream->next_out = out->dst;
  stream->avail_out = out->size;
  const lzma_ret result = lzma_code (stream, is_last ? LZMA_FINISH : LZMA_RUN);
  in->pos = in->size - stream->avail_in;
  out->pos = out->size - stream->avail_out;
  if (result == LZMA_STREAM_END)
    return AT_BOUNDARY;
  if (result == LZMA_OK || result == LZMA_BUF_ERROR)
    return MIDWAY;
  return result == LZMA_MEM_ERROR || result == LZMA_MEMLIMIT_ERROR ? NO_MEMORY : CORRUPT;
}

static Status
step_zstd (DgDecoder *self, ZSTD_inBuffer *in, ZSTD_outBuffer *out, gboolean is_last G_GNUC_UNUSED)
{
  if (self->zstd == NULL)
    {
      self->zstd = ZSTD_createDCtx ();
      if (self->zstd == NULL)
        return NO_MEMORY;
      ZSTD_DCtx_setParameter (self->zstd, ZSTD_d_windowLogMax, MOST_WINDOW_BITS);
    }
  if (self->status == AT_BOUNDARY && in->size == 0)
    return AT_BOUNDARY;
  const size_t result = ZSTD_decompressStream (self->zstd, out, in);
  if (!ZSTD_isError (result))
    return result == 0 ? AT_BOUNDARY : MIDWAY;
  const ZSTD_ErrorCode code = ZSTD_getErrorCode (result);
  return code == ZSTD_error_memory_allocation || code == ZSTD_error_frameParameter_windowTooLarge
             ? NO_MEMORY
             : CORRUPT;
}

static Status
step_carriage_returns (DgDecoder *self G_GNUC_UNUSED, ZSTD_inBuffer *in, ZSTD_outBuffer *out,
                       gboolean is_last G_GNUC_UNUSED)
{
  const char *from = in->src;
  char *to = out->dst;
  in->pos = out->pos = MIN (in->size, out->size);
  for (gsize i = 0; i < in->pos; i++)
    to[i] = (char) (from[i] == '\r' ? '\n' : from[i]);
  return AT_BOUNDARY;
}

/* A failure sticks, since GIO's streams drop an error when they have bytes to return. */
static GConverterResult
convert (GConverter *converter, const void *input, gsize input_size, void *output,
         gsize output_size, GConverterFlags flags, gsize *n_read, gsize *n_written, GError **error)
{
  DgDecoder *self = DG_DECODER (converter);
  const gboolean is_last = (flags & G_CONVERTER_INPUT_AT_END) != 0;
  ZSTD_inBuffer in = { input, input_size, 0 };
  ZSTD_outBuffer out = { output, output_size, 0 };
  if (self->status < CORRUPT)
    self->status = self->step (self, &in, &out, is_last);
  self->n_read += *n_read = in.pos;
  self->n_written += *n_written = out.pos;

  if (self->status == NO_MEMORY)
    g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                 _ ("its %s data needs too much memory to unpack; unpack it first"), self->name);
  else if (self->status == CORRUPT)
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("its %s data is corrupt or fails its checksum"), self->name);
  else if (self->n_written > DG_FREELY_PACKED_BYTES &&
           self->n_written / DG_MAX_PACKING_RATIO > self->outer->n_read)
    g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                 _ ("it unpacks to more than the limit of %u times its size; if it is a profile, "
                    "unpack it first"),
                 DG_MAX_PACKING_RATIO);
  else if (is_last && self->status == AT_BOUNDARY && in.pos == in.size)
    return G_CONVERTER_FINISHED;
  else if (in.pos > 0 || out.pos > 0)
    return G_CONVERTER_CONVERTED;
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT, _ ("its %s data is cut short"),
                 self->name);
  return G_CONVERTER_ERROR;
}

/* Streams never reset their converter. */
static void
converter_init (GConverterIface *interface)
{
  interface->convert = convert;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DgDecoder, dg_decoder, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_CONVERTER, converter_init))

static void
finalize (GObject *object)
{
  DgDecoder *self = DG_DECODER (object);
  inflateEnd (&self->gzip);
  lzma_end (&self->xz);
  ZSTD_freeDCtx (self->zstd);
  G_OBJECT_CLASS (dg_decoder_parent_class)->finalize (object);
}

static void
dg_decoder_class_init (DgDecoderClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
}

static void
dg_decoder_init (DgDecoder *self G_GNUC_UNUSED)
{
}

static GConverter *
new_decoder (const char *name, Step step, GConverter *outer)
{
  DgDecoder *self = g_object_new (dg_decoder_get_type (), NULL);
  self->name = name;
  self->step = step;
  self->outer = outer != NULL ? DG_DECODER (outer) : self;
  return G_CONVERTER (self);
}

GConverter *
dg_decoder_new_for_packing (DgSpan head, GConverter *outer)
{
  /* pzstd and seekable files start with a frame to skip, which has sixteen magic numbers. */
  const gboolean is_skippable = head.length > 0 && (head.text[0] & 0xf0) == 0x50 &&
                                dg_span_starts_with (dg_span_drop_first (head, 1), "\x2a\x4d\x18");
  if (is_skippable || dg_span_starts_with (head, "\x28\xb5\x2f\xfd"))
    return new_decoder ("zstd", step_zstd, outer);
  if (dg_span_starts_with (head, "\3757zXZ"))
    return new_decoder ("xz", step_xz, outer);
  return dg_span_starts_with (head, "\x1f\x8b") ? new_decoder ("gzip", step_gzip, outer) : NULL;
}

/* @low is the place of a character's low byte. Without a byte order mark, ASCII shows as every
 * other byte being zero. */
static gboolean
is_utf16 (DgSpan head, gsize low)
{
  const gsize n_tested = 16;
  if (dg_span_starts_with (head, low == 0 ? "\xff\xfe" : "\xfe\xff"))
    return TRUE;
  for (gsize i = 0; i < n_tested; i += 2)
    if (head.length < n_tested || head.text[i + 1 - low] != 0 ||
        !(g_ascii_isprint (head.text[i + low]) || g_ascii_isspace (head.text[i + low])))
      return FALSE;
  return TRUE;
}

GConverter *
dg_decoder_new_for_text (DgSpan head)
{
  if (is_utf16 (head, 0) || is_utf16 (head, 1))
    return G_CONVERTER (
        g_charset_converter_new ("UTF-8", is_utf16 (head, 0) ? "UTF-16LE" : "UTF-16BE", NULL));
  if (head.length > 1 && dg_span_is_text (head) && dg_span_find (head, "\n") == NULL &&
      dg_span_find (dg_span_drop_last (head, 1), "\r") != NULL)
    return new_decoder ("CR", step_carriage_returns, NULL);
  return NULL;
}
