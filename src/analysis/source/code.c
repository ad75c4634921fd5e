#include "analysis/source/code.h"

#include <string.h>

#include "model/plain-text.h"

#define TAB_WIDTH 8
/* Generated files have lines of megabytes, which no text view lays out in good time. */
#define MAX_LINE_CHARS 1000

DgCodeText *
dg_code_text_new (void)
{
  DgCodeText *text = g_atomic_rc_box_new0 (DgCodeText);
  text->lines = g_array_new (FALSE, FALSE, sizeof (DgCodeLine));
  text->strings = g_string_chunk_new (16384);
  return text;
}

DgCodeText *
dg_code_text_ref (DgCodeText *text)
{
  return g_atomic_rc_box_acquire (text);
}

static void
clear_text (gpointer data)
{
  DgCodeText *text = data;
  g_array_unref (text->lines);
  g_string_chunk_free (text->strings);
}

void
dg_code_text_unref (DgCodeText *text)
{
  g_atomic_rc_box_release_full (text, clear_text);
}

void
dg_code_text_append (DgCodeText *text, guint64 position, const char *line, const char *key)
{
  g_autofree char *plain = dg_plain_text (line, MAX_LINE_CHARS);
  DgCodeLine added = { .position = position, .text = g_string_chunk_insert (text->strings, plain) };
  added.key = key != NULL ? g_string_chunk_insert (text->strings, key) : added.text;
  g_array_append_val (text->lines, added);
}

/* Makes @line the bytes as UTF-8, with spaces for tabs and none at the end. */
static void
decode_line (GString *line, const char *bytes, gsize length)
{
  while (length > 0 && g_ascii_isspace (bytes[length - 1]))
    length--;
  const gboolean utf8 = g_utf8_validate_len (bytes, length, NULL);
  g_string_truncate (line, 0);
  gsize column = 0;
  for (gsize i = 0; i < length && column <= MAX_LINE_CHARS + 1; i++)
    {
      const guchar byte = (guchar) bytes[i];
      if (byte == '\t')
        do
          g_string_append_c (line, ' ');
        while (++column % TAB_WIDTH != 0);
      else if (utf8)
        {
          g_string_append_c (line, bytes[i]);
          column += (byte & 0xc0) != 0x80;
        }
      else
        {
          g_string_append_unichar (line, byte != 0 ? byte : ' ');
          column++;
        }
    }
}

DgCodeText *
dg_code_text_new_from_source (const char *bytes, gsize length)
{
  DgCodeText *text = dg_code_text_new ();
  g_autoptr (GString) line = g_string_new (NULL);
  gsize start = length >= 3 && memcmp (bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  while (start < length)
    {
      const char *newline = memchr (bytes + start, '\n', length - start);
      const gsize end = newline != NULL ? (gsize) (newline - bytes) : length;
      decode_line (line, bytes + start, end - start);
      dg_code_text_append (text, text->lines->len + 1, line->str, NULL);
      start = end + 1;
    }
  return text;
}

GArray *
dg_code_lines_new (const DgCodeText *text, const GArray *records)
{
  const guint n_text = text != NULL ? text->lines->len : 0;
  GArray *lines = g_array_sized_new (FALSE, FALSE, sizeof (DgCodeLine), n_text);
  const guint n_records = records->len;
  for (guint t = 0, r = 0; t < n_text || r < n_records;)
    {
      DgCodeLine line = { .position = r < n_records
                                          ? g_array_index (records, DgCostRecord, r).position
                                          : G_MAXUINT64 };
      if (t < n_text && g_array_index (text->lines, DgCodeLine, t).position <= line.position)
        line = g_array_index (text->lines, DgCodeLine, t++);
      line.records = r < n_records ? &g_array_index (records, DgCostRecord, r) : NULL;
      for (; r < n_records && g_array_index (records, DgCostRecord, r).position == line.position;
           r++)
        line.n_records++;
      g_array_append_val (lines, line);
    }
  return lines;
}
