#include "readers/input/line-reader.h"

#include <glib/gi18n.h>

#include "model/errors.h"
#include "model/profile-limits.h"

/* Small enough for a block and what is made of it to stay in the processor's cache. */
#define BLOCK_SIZE ((gsize) 128 << 10)

static void
reserve (DgTextBlock *block, gsize size)
{
  if (block->text != NULL && size <= block->capacity)
    return;
  block->capacity = size + size / 2;
  block->text = g_realloc (block->text, block->capacity + 1 + DG_BLOCK_PADDING);
}

static void
assign (DgTextBlock *block, const char *text, gsize length)
{
  reserve (block, length);
  if (length > 0)
    memcpy (block->text, text, length);
  block->length = length;
}

static gboolean
append_more (DgLineReader *reader, DgTextBlock *block, GError **error)
{
  if (block->length > DG_MAX_LINE_BYTES)
    return dg_fail (error, DG_ERROR_TOO_LARGE, _ ("a line is longer than the limit of %u MiB"),
                    (guint) (DG_MAX_LINE_BYTES >> 20));
  /* With reads of exactly BLOCK_SIZE, the kernel's copy was measured to take four times as long. */
  const gsize size = BLOCK_SIZE - block->length % (BLOCK_SIZE / 2);
  gsize n_read;
  reserve (block, block->length + size);
  if (!g_input_stream_read_all (reader->stream, block->text + block->length, size, &n_read,
                                reader->cancellable, error))
    return FALSE;
  block->length += n_read;
  reader->has_ended = n_read < size;
  return TRUE;
}

gboolean
dg_line_reader_read_block (DgLineReader *reader, DgTextBlock *block, GError **error)
{
  assign (block, reader->rest.text, reader->rest.length);
  reader->rest.length = 0;
  const char *newline = NULL;
  while (newline == NULL && !reader->has_ended)
    {
      const gsize searched = block->length;
      if (!append_more (reader, block, error))
        {
          block->length = 0;
          return FALSE;
        }
      newline = memrchr (block->text + searched, '\n', block->length - searched);
    }

  block->unterminated = newline == NULL && block->length > 0;
  if (block->unterminated)
    block->text[block->length++] = '\n';
  else if (newline != NULL)
    {
      assign (&reader->rest, newline + 1, block->text + block->length - (newline + 1));
      block->length -= reader->rest.length;
    }
  memset (block->text + block->length, 0, DG_BLOCK_PADDING);
  return TRUE;
}

gboolean
dg_line_reader_read_line (DgLineReader *reader, DgSpan *line, GError **error)
{
  DgTextBlock *block = &reader->block;
  if (reader->offset == block->length)
    {
      reader->offset = 0;
      if (!dg_line_reader_read_block (reader, block, error) || block->length == 0)
        return FALSE;
    }
  const char *start = block->text + reader->offset;
  char *end = memchr (start, '\n', block->length - reader->offset);
  reader->offset = end + 1 - block->text;
  if (end > start && end[-1] == '\r')
    end--;
  *end = '\0';
  *line = dg_span_between (start, end);
  return TRUE;
}

void
dg_line_reader_clear (DgLineReader *reader)
{
  g_free (reader->rest.text);
  g_free (reader->block.text);
}
