#include "readers/input/profile-stream.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "model/errors.h"
#include "model/profile-limits.h"
#include "readers/input/decoder.h"
#include "readers/input/file-stamp.h"

#define HEAD_SIZE ((gsize) 64 << 10)
#define MOST_DECODERS 4
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct _DgProfileStream
{
  GInputStream parent_instance;
  int fd;
  DgProfileFile file;
  /* The last of a chain of buffers and converters that starts at @fd. It owns the others. */
  GInputStream *decoded;
  GConverter *first_unpacker;
  DgProgress *progress;
  off_t offset_on_disk;
  guint64 n_read;
  char *damage;
};

G_DEFINE_FINAL_TYPE (DgProfileStream, dg_profile_stream, G_TYPE_INPUT_STREAM)

/* Takes @failure. Returns 0 if it only ends the stream, and otherwise -1. */
static gssize
handle_failure (DgProfileStream *self, GError *failure, GError **error)
{
  const gboolean is_cut = g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);
  if (is_cut && self->damage == NULL)
    self->damage = g_strdup (failure->message);
  else if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_INVALID_DATA))
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("it starts as %s text but is not valid as such"), "UTF-16");
  else if (!is_cut)
    g_propagate_error (error, g_error_copy (failure));
  g_error_free (failure);
  return is_cut ? 0 : -1;
}

static void
follow_file (DgProfileStream *self, gboolean has_ended)
{
  const off_t offset = lseek (self->fd, 0, SEEK_CUR);
  dg_progress_advance (self->progress, MAX (offset - self->offset_on_disk, 0));
  self->offset_on_disk = offset;

  struct stat status;
  if (has_ended && fstat (self->fd, &status) == 0 && !dg_file_stamp_matches (&self->file, &status))
    {
      g_free (self->damage);
      self->damage = g_strdup (_ ("the file changed while it was being read; read it again"));
    }
}

static gssize
read_bytes (GInputStream *stream, void *buffer, gsize size, GCancellable *cancellable,
            GError **error)
{
  DgProfileStream *self = DG_PROFILE_STREAM (stream);
  GError *failure = NULL;
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return -1;
  gssize n_read = g_input_stream_read (self->decoded, buffer, size, cancellable, &failure);
  if (n_read < 0)
    n_read = handle_failure (self, failure, error);
  if (self->file.regular)
    follow_file (self, n_read == 0);
  self->n_read += MAX (n_read, 0);
  if (self->n_read <= DG_MAX_TEXT_BYTES || n_read < 0)
    return n_read;
  g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("it holds more than the limit of %u GiB"),
               (guint) (DG_MAX_TEXT_BYTES >> 30));
  return -1;
}

static void
finalize (GObject *object)
{
  DgProfileStream *self = DG_PROFILE_STREAM (object);
  g_clear_object (&self->decoded);
  g_free (self->file.path);
  g_free (self->damage);
  G_OBJECT_CLASS (dg_profile_stream_parent_class)->finalize (object);
}

static void
dg_profile_stream_class_init (DgProfileStreamClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  G_INPUT_STREAM_CLASS (class)->read_fn = read_bytes;
}

static void
dg_profile_stream_init (DgProfileStream *self G_GNUC_UNUSED)
{
}

/* Takes @base, and puts a buffer that holds its head at the end of the chain. */
static gboolean
append_stream (DgProfileStream *self, GInputStream *base, GCancellable *cancellable, GError **error)
{
  g_clear_object (&self->decoded);
  self->decoded = g_buffered_input_stream_new_sized (base, HEAD_SIZE);
  g_object_unref (base);
  GError *failure = NULL;
  while (dg_profile_stream_get_head (self).length < HEAD_SIZE &&
         g_buffered_input_stream_fill (G_BUFFERED_INPUT_STREAM (self->decoded), -1, cancellable,
                                       &failure) > 0)
    continue;
  return failure == NULL || handle_failure (self, failure, error) == 0;
}

static gboolean
add_decoders (DgProfileStream *self, GCancellable *cancellable, GError **error)
{
  for (int i = 0; i < MOST_DECODERS; i++)
    {
      const DgSpan head = dg_profile_stream_get_head (self);
      g_autoptr (GConverter) decoder = dg_decoder_new_for_packing (head, self->first_unpacker);
      if (self->first_unpacker == NULL)
        self->first_unpacker = decoder;
      if (decoder == NULL)
        decoder = dg_decoder_new_for_text (head);
      if (decoder == NULL)
        break;
      if (!append_stream (self, g_converter_input_stream_new (self->decoded, decoder), cancellable,
                          error))
        return FALSE;
    }
  return !dg_span_starts_with (dg_profile_stream_get_head (self), BYTE_ORDER_MARK) ||
         g_input_stream_skip (self->decoded, strlen (BYTE_ORDER_MARK), cancellable, error) > 0;
}

DgProfileStream *
dg_profile_stream_open (const char *path, DgProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  const gboolean is_stdin = g_str_equal (path, "-");
  /* Without O_NONBLOCK, opening a named pipe waits for its writer and cannot be cancelled. */
  const int fd =
      is_stdin ? STDIN_FILENO : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  struct stat status = { 0 };
  const int code = fd < 0 || fstat (fd, &status) != 0 ? errno : 0;
  g_autoptr (GInputStream) raw = fd >= 0 ? g_unix_input_stream_new (fd, !is_stdin) : NULL;
  if (code != 0 || S_ISDIR (status.st_mode))
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code != 0 ? code : EISDIR),
                           code != 0 ? g_strerror (code) : _ ("this is a folder, not a profile"));
      return NULL;
    }

  g_autoptr (DgProfileStream) self = g_object_new (dg_profile_stream_get_type (), NULL);
  self->fd = fd;
  self->progress = progress;
  self->file.path = g_strdup (path);
  dg_file_stamp (&self->file, &status);
  self->file.regular &= !is_stdin;
  if (!self->file.regular)
    dg_progress_expect (progress, DG_UNKNOWN_SIZE);
  if (!append_stream (self, g_steal_pointer (&raw), cancellable, error) ||
      !add_decoders (self, cancellable, error))
    return NULL;
  return g_steal_pointer (&self);
}

const DgProfileFile *
dg_profile_stream_get_file (const DgProfileStream *self)
{
  return &self->file;
}

gboolean
dg_profile_stream_is_packed (const DgProfileStream *self)
{
  return self->first_unpacker != NULL;
}

DgSpan
dg_profile_stream_get_head (const DgProfileStream *self)
{
  DgSpan head;
  head.text =
      g_buffered_input_stream_peek_buffer (G_BUFFERED_INPUT_STREAM (self->decoded), &head.length);
  return head;
}

const char *
dg_profile_stream_get_damage (const DgProfileStream *self)
{
  return self->damage;
}
