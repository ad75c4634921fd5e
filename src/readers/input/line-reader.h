/* Cuts a stream into lines, or into blocks of whole lines. Unlike GDataInputStream it limits a
 * line's length, and allocates nothing per line. */
#pragma once

#include <gio/gio.h>

#include "readers/input/span.h"

/* Parsers may look this far past the end of a block. */
#define DG_BLOCK_PADDING 128

/* Whole lines, the last of which ends in a newline. A zeroed struct is ready to be filled. */
typedef struct
{
  char *text;
  gsize length;
  gsize capacity;
  /* The input ended without a newline, and one was added. The block is then that line alone. */
  gboolean unterminated;
} DgTextBlock;

/* Set the first two, which are borrowed, and zero the rest. */
typedef struct
{
  GInputStream *stream;
  GCancellable *cancellable;
  gboolean has_ended;
  /* The start of a line that the last block had no end for. */
  DgTextBlock rest;
  /* For reading by lines. */
  DgTextBlock block;
  gsize offset;
} DgLineReader;

/* At the end, succeeds with a length of 0. */
gboolean dg_line_reader_read_block (DgLineReader *reader, DgTextBlock *block, GError **error);
/* The next line without its LF or CRLF, followed by a NUL and valid until the next call. FALSE at
 * the end and on an error. Do not mix it with blocks. */
gboolean dg_line_reader_read_line (DgLineReader *reader, DgSpan *line, GError **error);
void dg_line_reader_clear (DgLineReader *reader);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgLineReader, dg_line_reader_clear)
