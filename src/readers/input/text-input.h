/* A file or pipe as a stream of text lines. It unpacks gzip, xz and zstd, converts UTF-16 and drops
 * a byte order mark, all by content. Its errors name the file. */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"
#include "readers/input/progress.h"

typedef struct DgTextInput DgTextInput;

/* Readers may look this far past the end of a block. */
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

/* "-" is standard input. @progress and @cancellable may be NULL, and must outlive the input. */
DgTextInput *dg_text_input_open (const char *path, DgProgress *progress, GCancellable *cancellable,
                                 GError **error);
/* Reads @fd, such as a child's output, without closing it. @name stands in messages. */
DgTextInput *dg_text_input_new_for_fd (int fd, const char *name, GCancellable *cancellable);
void dg_text_input_free (DgTextInput *input);

/* The path, fit for a message. */
const char *dg_text_input_get_name (const DgTextInput *input);
const DgProfileFile *dg_text_input_get_file (const DgTextInput *input);
gboolean dg_text_input_is_packed (const DgTextInput *input);

/* The first 64 KiB or so, NUL-terminated and not consumed. Call it before any read. */
const char *dg_text_input_peek (DgTextInput *input, gsize *length, GError **error);
/* At the end, succeeds with a length of 0. */
gboolean dg_text_input_read_block (DgTextInput *input, DgTextBlock *block, GError **error);
/* The next line, NUL-terminated and without its LF or CRLF, which the caller may change until the
 * next call. NULL at the end and on an error. Do not mix it with blocks. */
char *dg_text_input_read_line (DgTextInput *input, gsize *length, GError **error);
/* Of the line read last: its number, and whether the input ended before its newline. */
guint64 dg_text_input_get_line_number (const DgTextInput *input);
gboolean dg_text_input_line_is_unterminated (const DgTextInput *input);
/* Once at the end: why the text is not whole (packed data cut short, a file that changed while it
 * was read), or NULL. */
const char *dg_text_input_get_damage (const DgTextInput *input);

void dg_text_block_clear (DgTextBlock *block);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgTextInput, dg_text_input_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgTextBlock, dg_text_block_clear)
