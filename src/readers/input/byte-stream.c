#include "readers/input/byte-stream.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "model/errors.h"
#include "model/profile-limits.h"

#define HEAD_SIZE ((gsize) 64 << 10)
#define INPUT_SIZE ((gsize) 64 << 10)
#define LEAST_ROOM 4

typedef struct
{
  guint8 *bytes;
  gsize start;
  gsize end;
} Buffer;

struct DgByteStream
{
  Buffer head;
  gboolean has_ended;
  guint64 size;
  GCancellable *cancellable;

  /* The innermost stream has these. */
  int fd;
  DgProgress *progress;

  /* A decoder has these. */
  DgByteStream *inner;
  const DgCodec *codec;
  gpointer state;
  Buffer input;
  gboolean input_has_ended;
  gboolean is_cut;
};

DgByteStream *
dg_byte_stream_new (int fd, DgProgress *progress, GCancellable *cancellable)
{
  DgByteStream *stream = g_new0 (DgByteStream, 1);
  stream->fd = fd;
  stream->progress = progress;
  stream->cancellable = cancellable;
  return stream;
}

DgByteStream *
dg_byte_stream_new_decoder (DgByteStream *inner, const DgCodec *codec)
{
  DgByteStream *stream = dg_byte_stream_new (-1, NULL, inner->cancellable);
  stream->inner = inner;
  stream->codec = codec;
  stream->state = codec->start ();
  stream->input.bytes = g_malloc (INPUT_SIZE);
  return stream;
}

void
dg_byte_stream_free (DgByteStream *stream)
{
  while (stream != NULL)
    {
      g_autofree DgByteStream *outer = stream;
      if (outer->state != NULL)
        outer->codec->finish (outer->state);
      g_free (outer->head.bytes);
      g_free (outer->input.bytes);
      stream = outer->inner;
    }
}

/* A pipe may stay silent for ever, and Cancel has to work all the same. */
static void
wait_for_input (const DgByteStream *stream)
{
  GPollFD fds[2] = { { .fd = stream->fd, .events = G_IO_IN } };
  if (g_poll (fds, 1, 0) == 1)
    return;
  const gboolean has_cancel_fd = g_cancellable_make_pollfd (stream->cancellable, &fds[1]);
  while (g_poll (fds, has_cancel_fd ? 2 : 1, -1) < 0 && errno == EINTR)
    continue;
  if (has_cancel_fd)
    g_cancellable_release_fd (stream->cancellable);
}

static gssize
read_descriptor (DgByteStream *stream, guint8 *buffer, gsize size, GError **error)
{
  for (;;)
    {
      wait_for_input (stream);
      if (g_cancellable_set_error_if_cancelled (stream->cancellable, error))
        return -1;
      const gssize n_read = read (stream->fd, buffer, size);
      const int code = errno;
      if (n_read >= 0)
        {
          dg_progress_advance (stream->progress, n_read);
          return n_read;
        }
      if (code != EINTR && code != EAGAIN)
        {
          g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
          return -1;
        }
    }
}

static gboolean
refill_input (DgByteStream *stream, GError **error)
{
  Buffer *input = &stream->input;
  memmove (input->bytes, input->bytes + input->start, input->end - input->start);
  input->end -= input->start;
  input->start = 0;
  const gssize n_read = dg_byte_stream_read (stream->inner, input->bytes + input->end,
                                             INPUT_SIZE - input->end, error);
  input->end += MAX (n_read, 0);
  stream->input_has_ended = n_read == 0;
  return n_read >= 0;
}

static gssize
fail_to_decode (const DgByteStream *stream, DgCodecStatus status, GError **error)
{
  if (status == DG_CODEC_NO_MEMORY)
    g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                 _ ("its %s data needs too much memory to unpack; unpack it first"),
                 stream->codec->name);
  else if (stream->codec->unpacks)
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("its %s data is corrupt or fails its checksum"), stream->codec->name);
  else
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("it starts as %s text but is not valid as such"), stream->codec->name);
  return -1;
}

static gssize
read_decoded (DgByteStream *stream, guint8 *buffer, gsize size, GError **error)
{
  if (stream->state == NULL)
    return fail_to_decode (stream, DG_CODEC_NO_MEMORY, error);
  Buffer *input = &stream->input;
  while (!g_cancellable_set_error_if_cancelled (stream->cancellable, error))
    {
      /* A codec may leave half a character unused. */
      if (input->end - input->start < LEAST_ROOM && !stream->input_has_ended &&
          !refill_input (stream, error))
        return -1;
      const gsize n_in = input->end - input->start;
      DgCodecBuffers buffers = { input->bytes + input->start, n_in, buffer, size,
                                 stream->input_has_ended };
      const DgCodecStatus status = stream->codec->step (stream->state, &buffers);
      input->start = input->end - buffers.n_in;
      const gboolean is_stuck = buffers.n_in == n_in && buffers.n_out == size;
      if (status >= DG_CODEC_CORRUPT || (is_stuck && n_in >= LEAST_ROOM))
        return fail_to_decode (stream, status, error);
      if (buffers.n_out < size)
        return (gssize) (size - buffers.n_out);
      if (is_stuck && stream->input_has_ended)
        {
          stream->is_cut = status != DG_CODEC_AT_BOUNDARY;
          return 0;
        }
    }
  return -1;
}

/* How much has come from the descriptor. */
static guint64
get_raw_size (const DgByteStream *stream)
{
  while (stream->inner != NULL)
    stream = stream->inner;
  return stream->size;
}

static gboolean
check_size (const DgByteStream *stream, GError **error)
{
  if (stream->size > DG_MAX_TEXT_BYTES)
    g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("it holds more than the limit of %u GiB"),
                 (guint) (DG_MAX_TEXT_BYTES >> 30));
  else if (stream->size > DG_FREELY_PACKED_BYTES &&
           stream->size / DG_MAX_PACKING_RATIO > get_raw_size (stream))
    g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                 _ ("it unpacks to more than the limit of %u times its size; if it is a profile, "
                    "unpack it first"),
                 DG_MAX_PACKING_RATIO);
  else
    return TRUE;
  return FALSE;
}

static gssize
read_fresh (DgByteStream *stream, guint8 *buffer, gsize size, GError **error)
{
  if (stream->has_ended)
    return 0;
  const gssize n_read = stream->codec != NULL ? read_decoded (stream, buffer, size, error)
                                              : read_descriptor (stream, buffer, size, error);
  stream->has_ended = n_read == 0;
  stream->size += MAX (n_read, 0);
  return n_read < 0 || check_size (stream, error) ? n_read : -1;
}

const guint8 *
dg_byte_stream_peek (DgByteStream *stream, gsize *length, GError **error)
{
  Buffer *head = &stream->head;
  if (head->bytes == NULL)
    head->bytes = g_malloc (HEAD_SIZE + LEAST_ROOM + 1);
  while (head->end < HEAD_SIZE && !stream->has_ended)
    {
      const gssize n_read =
          read_fresh (stream, head->bytes + head->end, HEAD_SIZE + LEAST_ROOM - head->end, error);
      if (n_read < 0)
        return NULL;
      head->end += n_read;
    }
  head->bytes[head->end] = '\0';
  *length = head->end - head->start;
  return head->bytes + head->start;
}

void
dg_byte_stream_skip (DgByteStream *stream, gsize length)
{
  stream->head.start += length;
}

gssize
dg_byte_stream_read (DgByteStream *stream, guint8 *buffer, gsize size, GError **error)
{
  Buffer *head = &stream->head;
  const gsize n_kept = MIN (size, head->end - head->start);
  if (n_kept == 0)
    return read_fresh (stream, buffer, size, error);
  memcpy (buffer, head->bytes + head->start, n_kept);
  head->start += n_kept;
  return (gssize) n_kept;
}

const char *
dg_byte_stream_get_cut_codec (const DgByteStream *stream)
{
  const char *name = NULL;
  for (; stream != NULL; stream = stream->inner)
    if (stream->is_cut)
      name = stream->codec->name;
  return name;
}
