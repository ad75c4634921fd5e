/* The ways in which shells and editors re-encode text: UTF-16, and lines that end in CR. */
#include <errno.h>
#include <string.h>

#include "readers/input/codec.h"

/* Without a byte order mark, ASCII shows as every other byte being zero. */
static gboolean
is_utf16 (const guint8 *head, gsize length, gsize low)
{
  const gsize n_tested = 8;
  if (length >= 2 && head[low] == 0xff && head[1 - low] == 0xfe)
    return TRUE;
  for (gsize i = 0; i < n_tested; i++)
    if (length < 2 * n_tested || head[2 * i + 1 - low] != 0 ||
        !(g_ascii_isprint (head[2 * i + low]) || g_ascii_isspace (head[2 * i + low])))
      return FALSE;
  return TRUE;
}

static gboolean
utf16_le_recognises (const guint8 *head, gsize length)
{
  return is_utf16 (head, length, 0);
}

static gboolean
utf16_be_recognises (const guint8 *head, gsize length)
{
  return is_utf16 (head, length, 1);
}

static gpointer
open_converter (const char *encoding)
{
  GIConv converter = g_iconv_open ("UTF-8", encoding);
  return (gintptr) converter != -1 ? converter : NULL;
}

static gpointer
utf16_le_start (void)
{
  return open_converter ("UTF-16LE");
}

static gpointer
utf16_be_start (void)
{
  return open_converter ("UTF-16BE");
}

static DgCodecStatus
utf16_step (gpointer converter, DgCodecBuffers *buffers)
{
  char *in = (char *) buffers->in;
  char *out = (char *) buffers->out;
  gsize n_in = buffers->n_in;
  gsize n_out = buffers->n_out;
  const gboolean is_invalid =
      g_iconv (converter, &in, &n_in, &out, &n_out) == (gsize) -1 && errno == EILSEQ;
  dg_codec_buffers_advance (buffers, buffers->n_in - n_in, buffers->n_out - n_out);
  if (is_invalid)
    return DG_CODEC_CORRUPT;
  return n_in == 0 ? DG_CODEC_AT_BOUNDARY : DG_CODEC_MIDWAY;
}

static void
utf16_finish (gpointer converter)
{
  g_iconv_close (converter);
}

const DgCodec dg_codec_utf16_le = { "UTF-16",       FALSE,      utf16_le_recognises,
                                    utf16_le_start, utf16_step, utf16_finish };
const DgCodec dg_codec_utf16_be = { "UTF-16",       FALSE,      utf16_be_recognises,
                                    utf16_be_start, utf16_step, utf16_finish };

static gboolean
carriage_returns_recognises (const guint8 *head, gsize length)
{
  return length > 1 && memchr (head, '\n', length) == NULL && memchr (head, '\0', length) == NULL &&
         memchr (head, '\r', length - 1) != NULL;
}

static gpointer
carriage_returns_start (void)
{
  return g_new0 (char, 1);
}

static DgCodecStatus
carriage_returns_step (gpointer state G_GNUC_UNUSED, DgCodecBuffers *buffers)
{
  const gsize n = MIN (buffers->n_in, buffers->n_out);
  for (gsize i = 0; i < n; i++)
    buffers->out[i] = buffers->in[i] == '\r' ? '\n' : buffers->in[i];
  dg_codec_buffers_advance (buffers, n, n);
  return DG_CODEC_AT_BOUNDARY;
}

const DgCodec dg_codec_carriage_returns = {
  "CR", FALSE, carriage_returns_recognises, carriage_returns_start, carriage_returns_step, g_free
};
