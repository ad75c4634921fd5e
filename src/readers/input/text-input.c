#include "readers/input/text-input.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "model/profile-limits.h"
#include "readers/input/byte-stream.h"
#include "readers/input/file-stamp.h"

/* Small enough for a block and what is made of it to stay in the processor's cache. */
#define BLOCK_SIZE ((gsize) 128 << 10)
#define MOST_CODECS 4
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct DgTextInput
{
  int fd;
  gboolean owns_fd;
  char *name;
  DgProfileFile file;
  DgByteStream *stream;
  gboolean is_decoding;
  gboolean is_packed;
  gboolean has_ended;
  char *damage;
  /* The start of a line that the last block had no end for. */
  GString *rest;

  /* For reading by lines. */
  DgTextBlock block;
  gsize offset;
  guint64 line_number;
};

static DgTextInput *
new_input (int fd, const char *path, const char *name, DgProgress *progress,
           GCancellable *cancellable)
{
  DgTextInput *input = g_new0 (DgTextInput, 1);
  input->fd = fd;
  input->name = dg_plain_text (name, 0);
  input->file.path = g_strdup (path);
  input->stream = dg_byte_stream_new (fd, progress, cancellable);
  input->rest = g_string_new (NULL);
  return input;
}

DgTextInput *
dg_text_input_new_for_fd (int fd, const char *name, GCancellable *cancellable)
{
  return new_input (fd, name, name, NULL, cancellable);
}

DgTextInput *
dg_text_input_open (const char *path, DgProgress *progress, GCancellable *cancellable,
                    GError **error)
{
  const gboolean is_stdin = strcmp (path, "-") == 0;
  /* Without O_NONBLOCK, opening a named pipe waits for its writer and cannot be cancelled. */
  const int fd =
      is_stdin ? STDIN_FILENO : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  struct stat status = { 0 };
  const int code = fd < 0 || fstat (fd, &status) != 0 ? errno : 0;
  g_autoptr (DgTextInput) input =
      new_input (fd, path, is_stdin ? _ ("standard input") : path, progress, cancellable);
  input->owns_fd = fd >= 0 && !is_stdin;
  if (code != 0 || S_ISDIR (status.st_mode))
    {
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code != 0 ? code : EISDIR), "%s: %s",
                   input->name,
                   code != 0 ? g_strerror (code) : _ ("this is a folder, not a profile"));
      return NULL;
    }

  dg_file_stamp (&input->file, &status);
  input->file.regular &= !is_stdin;
  if (!input->file.regular)
    dg_progress_expect (progress, DG_UNKNOWN_SIZE);
  return g_steal_pointer (&input);
}

void
dg_text_input_free (DgTextInput *input)
{
  if (input == NULL)
    return;
  if (input->owns_fd)
    close (input->fd);
  dg_byte_stream_free (input->stream);
  dg_text_block_clear (&input->block);
  g_string_free (input->rest, TRUE);
  g_free (input->file.path);
  g_free (input->damage);
  g_free (input->name);
  g_free (input);
}

const char *
dg_text_input_get_name (const DgTextInput *input)
{
  return input->name;
}

const DgProfileFile *
dg_text_input_get_file (const DgTextInput *input)
{
  return &input->file;
}

gboolean
dg_text_input_is_packed (const DgTextInput *input)
{
  return input->is_packed;
}

static const DgCodec *
find_codec (const guint8 *head, gsize length)
{
  static const DgCodec *const codecs[] = { &dg_codec_gzip,     &dg_codec_xz,
                                           &dg_codec_zstd,     &dg_codec_utf16_le,
                                           &dg_codec_utf16_be, &dg_codec_carriage_returns };
  for (gsize i = 0; i < G_N_ELEMENTS (codecs); i++)
    if (codecs[i]->recognises (head, length))
      return codecs[i];
  return NULL;
}

static gboolean
start_decoding (DgTextInput *input, GError **error)
{
  for (int depth = 0; !input->is_decoding; depth++)
    {
      gsize length;
      const guint8 *head = dg_byte_stream_peek (input->stream, &length, error);
      if (head == NULL)
        return FALSE;
      const DgCodec *codec = depth < MOST_CODECS ? find_codec (head, length) : NULL;
      if (codec != NULL)
        {
          input->stream = dg_byte_stream_new_decoder (input->stream, codec);
          input->is_packed |= codec->unpacks;
          continue;
        }
      if (g_str_has_prefix ((const char *) head, BYTE_ORDER_MARK))
        dg_byte_stream_skip (input->stream, strlen (BYTE_ORDER_MARK));
      input->is_decoding = TRUE;
    }
  return TRUE;
}

const char *
dg_text_input_peek (DgTextInput *input, gsize *length, GError **error)
{
  const guint8 *head =
      start_decoding (input, error) ? dg_byte_stream_peek (input->stream, length, error) : NULL;
  if (head == NULL)
    g_prefix_error (error, "%s: ", input->name);
  return (const char *) head;
}

static void
reserve (DgTextBlock *block, gsize size)
{
  if (size <= block->capacity)
    return;
  block->capacity = MAX (size, 2 * block->capacity);
  block->text = g_realloc (block->text, block->capacity + 1 + DG_BLOCK_PADDING);
}

static void
note_end (DgTextInput *input)
{
  input->has_ended = TRUE;
  struct stat status;
  const char *codec = dg_byte_stream_get_cut_codec (input->stream);
  if (input->file.regular && fstat (input->fd, &status) == 0 &&
      !dg_file_stamp_matches (&input->file, &status))
    input->damage = g_strdup (_ ("the file changed while it was being read; read it again"));
  else if (codec != NULL)
    input->damage = g_strdup_printf (_ ("its %s data is cut short"), codec);
}

/* Reads until @block has about a block's worth more, or the input ends. */
static gboolean
append_more (DgTextInput *input, DgTextBlock *block, GError **error)
{
  const gsize wanted = block->length + BLOCK_SIZE / 2;
  reserve (block, MAX (wanted + 4, BLOCK_SIZE));
  const gsize end = MIN (block->capacity, block->length + BLOCK_SIZE);
  while (block->length < wanted && !input->has_ended)
    {
      const gssize n_read = dg_byte_stream_read (
          input->stream, (guint8 *) block->text + block->length, end - block->length, error);
      if (n_read < 0)
        return FALSE;
      if (n_read == 0)
        note_end (input);
      block->length += n_read;
    }
  return TRUE;
}

static gboolean
fill_block (DgTextInput *input, DgTextBlock *block, GError **error)
{
  reserve (block, MAX (input->rest->len, BLOCK_SIZE));
  memcpy (block->text, input->rest->str, input->rest->len);
  block->length = input->rest->len;
  block->unterminated = FALSE;
  g_string_truncate (input->rest, 0);

  const char *newline = NULL;
  while (newline == NULL && !input->has_ended)
    {
      const gsize searched = block->length;
      if (searched > DG_MAX_LINE_BYTES)
        {
          g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                       _ ("a line is longer than the limit of %u MiB"),
                       (guint) (DG_MAX_LINE_BYTES >> 20));
          return FALSE;
        }
      if (!append_more (input, block, error))
        return FALSE;
      newline = memrchr (block->text + searched, '\n', block->length - searched);
    }

  if (newline != NULL)
    {
      const gsize length = newline + 1 - block->text;
      g_string_append_len (input->rest, newline + 1, (gssize) (block->length - length));
      block->length = length;
    }
  else if (block->length > 0)
    {
      block->text[block->length++] = '\n';
      block->unterminated = TRUE;
    }
  memset (block->text + block->length, 0, DG_BLOCK_PADDING);
  return TRUE;
}

gboolean
dg_text_input_read_block (DgTextInput *input, DgTextBlock *block, GError **error)
{
  if (start_decoding (input, error) && fill_block (input, block, error))
    return TRUE;
  block->length = 0;
  g_prefix_error (error, "%s: ", input->name);
  return FALSE;
}

char *
dg_text_input_read_line (DgTextInput *input, gsize *length, GError **error)
{
  DgTextBlock *block = &input->block;
  if (input->offset == block->length)
    {
      const gboolean was_unterminated = block->unterminated;
      input->offset = 0;
      if (!dg_text_input_read_block (input, block, error) || block->length == 0)
        {
          block->unterminated = was_unterminated;
          return NULL;
        }
    }
  char *line = block->text + input->offset;
  char *end = memchr (line, '\n', block->length - input->offset);
  input->offset = end + 1 - block->text;
  input->line_number++;
  if (end > line && end[-1] == '\r')
    end--;
  *end = '\0';
  *length = end - line;
  return line;
}

guint64
dg_text_input_get_line_number (const DgTextInput *input)
{
  return input->line_number;
}

gboolean
dg_text_input_line_is_unterminated (const DgTextInput *input)
{
  return input->block.unterminated;
}

const char *
dg_text_input_get_damage (const DgTextInput *input)
{
  return input->damage;
}

void
dg_text_block_clear (DgTextBlock *block)
{
  g_free (block->text);
  *block = (DgTextBlock){ 0 };
}
