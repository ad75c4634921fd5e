#include "state/saved-diff/records.h"

#include <string.h>

#include "model/decimal.h"
#include "model/hash.h"
#include "model/huge-pages.h"
#include "model/together.h"

#define CHECKSUM G_CHECKSUM_MD5
#define TEXT_KEYWORD "text "
#define END_KEYWORD "end "
#define USUAL_LINE_BYTES 20

void
dg_saved_writer_init (DgSavedWriter *writer, GString *lines, GCancellable *cancellable)
{
  *writer = (DgSavedWriter){ .lines = lines,
                             .cancellable = cancellable,
                             .record = g_string_new (NULL),
                             .texts = dg_string_pool_new () };
}

void
dg_saved_writer_clear (DgSavedWriter *writer)
{
  g_string_free (writer->record, TRUE);
  dg_string_pool_free (writer->texts);
}

/* Room for @n more bytes and a NUL, which the caller adds to the length. GString's own functions
 * are too slow for pieces this short. */
static inline char *
make_room (GString *text, gsize n)
{
  const gsize length = text->len;
  if (G_UNLIKELY (length + n >= text->allocated_len))
    dg_use_huge_pages (g_string_truncate (g_string_set_size (text, length + n), length)->str);
  return text->str + length;
}

static inline void
append (GString *text, const char *bytes, gsize n)
{
  memcpy (make_room (text, n), bytes, n);
  text->len += n;
}

gboolean
dg_saved_begin_record (DgSavedWriter *writer, const char *keyword)
{
  if (writer->record->len > 0)
    {
      append (writer->lines, writer->record->str, writer->record->len);
      append (writer->lines, "\n", 1);
    }
  writer->record->len = 0;
  append (writer->record, keyword, strlen (keyword));
  return !g_cancellable_is_cancelled (writer->cancellable);
}

void
dg_saved_put_integer (DgSavedWriter *writer, gint64 value)
{
  char *at = make_room (writer->record, 1 + sizeof (DgDecimal));
  *at = ' ';
  writer->record->len = (gsize) (dg_decimal_put (at + 1, value) - writer->record->str);
}

void
dg_saved_put_id (DgSavedWriter *writer, DgId id)
{
  dg_saved_put_integer (writer, id == DG_NO_ID ? -1 : (gint64) id);
}

static void
define_text (DgSavedWriter *writer, const char *text)
{
  append (writer->lines, TEXT_KEYWORD, strlen (TEXT_KEYWORD));
  for (const char *at = text; *at != '\0'; at++)
    if (g_ascii_isprint (*at) && *at != '%' && (*at != ' ' || at[1] != '\0'))
      append (writer->lines, at, 1);
    else
      g_string_append_printf (writer->lines, "%%%02X", (guchar) *at);
  append (writer->lines, "\n", 1);
}

static DgId
number_text (DgSavedWriter *writer, const char *text)
{
  const guint32 n_defined = dg_string_pool_get_size (writer->texts);
  const DgId id = dg_string_pool_intern (writer->texts, text, strlen (text));
  if (id >= n_defined)
    define_text (writer, dg_string_pool_get (writer->texts, id));
  return id;
}

void
dg_saved_put_text (DgSavedWriter *writer, const char *text)
{
  if (text == NULL || *text == '\0')
    {
      dg_saved_put_id (writer, DG_EMPTY_STRING);
      return;
    }
  /* Most are the very strings of the last few rows. They may have been freed, hence the comparison.
   */
  DgId *known = &writer->recent[dg_hash_mix (0, (guintptr) text) % G_N_ELEMENTS (writer->recent)];
  if (!g_str_equal (text, dg_string_pool_get (writer->texts, *known)))
    *known = number_text (writer, text);
  dg_saved_put_id (writer, *known);
}

void
dg_saved_expect_text (const DgSavedWriter *writer, const char *text)
{
  dg_string_pool_expect (writer->texts, text, strlen (text));
}

void
dg_saved_write_text (DgSavedWriter *writer, const char *keyword, const char *text)
{
  dg_saved_begin_record (writer, keyword);
  dg_saved_put_text (writer, text);
}

void
dg_saved_put_string (DgSavedWriter *writer, const DgProfile *profile, DgId string, DgId *numbers)
{
  if (numbers[string] == DG_EMPTY_STRING)
    numbers[string] = number_text (writer, dg_profile_string (profile, string));
  dg_saved_put_id (writer, numbers[string]);
}

void
dg_saved_put_costs (DgSavedWriter *writer, const DgCost *costs, guint32 n_costs)
{
  while (n_costs > 0 && costs[n_costs - 1] == 0)
    n_costs--;
  for (guint32 i = 0; i < n_costs; i++)
    dg_saved_put_integer (writer, costs[i]);
}

void
dg_saved_writer_finish (DgSavedWriter *writer)
{
  dg_saved_begin_record (writer, "");
}

typedef struct
{
  const GString *lines;
  FILE *stream;
  char *checksum;
} Output;

static void
add_up_lines (gpointer data)
{
  Output *output = data;
  output->checksum = g_compute_checksum_for_data (CHECKSUM, (const guchar *) output->lines->str,
                                                  output->lines->len);
}

static void
write_lines (gpointer data)
{
  const Output *output = data;
  g_autoptr (GString) piece = g_string_new (NULL);
  const char *end = output->lines->str + output->lines->len;
  for (const char *at = output->lines->str, *next; at < end; at = next)
    {
      next = (const char *) memchr (at, '\n', (gsize) (end - at)) + 1;
      append (piece, DG_SAVED_DIFF_PREFIX, strlen (DG_SAVED_DIFF_PREFIX));
      append (piece, at, (gsize) (next - at));
      if (piece->len >= BUFSIZ || next == end)
        {
          fwrite (piece->str, 1, piece->len, output->stream);
          piece->len = 0;
        }
    }
}

void
dg_saved_lines_write (const GString *lines, FILE *stream)
{
  Output output = { lines, stream, NULL };
  dg_run_together (add_up_lines, write_lines, &output, lines->len / USUAL_LINE_BYTES);
  fprintf (stream, "%s" END_KEYWORD "%s\n", DG_SAVED_DIFF_PREFIX, output.checksum);
  g_free (output.checksum);
}

void
dg_saved_reader_init (DgSavedReader *reader, const char *lines)
{
  *reader = (DgSavedReader){ .texts = dg_string_pool_new (), .start = lines, .at = lines };
}

void
dg_saved_reader_clear (DgSavedReader *reader)
{
  g_clear_pointer (&reader->texts, dg_string_pool_free);
}

static void
read_text_record (DgSavedReader *reader)
{
  const char *end = strchr (reader->at, '\n');
  g_autofree char *text = g_uri_unescape_segment (reader->at + strlen (TEXT_KEYWORD), end, NULL);
  const DgId expected = dg_string_pool_get_size (reader->texts);
  reader->failed =
      text == NULL || dg_string_pool_intern (reader->texts, text, strlen (text)) != expected;
  reader->at = end + 1;
}

static gboolean
starts_with (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

static void
go_to_next_record (DgSavedReader *reader)
{
  if (reader->in_record && *reader->at != '\n')
    reader->failed = TRUE;
  else if (reader->in_record)
    reader->at++;
  reader->in_record = FALSE;
  while (!reader->failed && starts_with (reader->at, TEXT_KEYWORD))
    read_text_record (reader);
}

gboolean
dg_saved_take_record (DgSavedReader *reader, const char *keyword)
{
  go_to_next_record (reader);
  if (reader->failed || !starts_with (reader->at, keyword) ||
      strchr (" \n", reader->at[strlen (keyword)]) == NULL)
    return FALSE;
  reader->at += strlen (keyword);
  reader->in_record = TRUE;
  return TRUE;
}

gboolean
dg_saved_need_record (DgSavedReader *reader, const char *keyword)
{
  reader->failed = !dg_saved_take_record (reader, keyword);
  return !reader->failed;
}

gint64
dg_saved_get_integer (DgSavedReader *reader, gint64 least, gint64 most)
{
  reader->failed |= *reader->at != ' ';
  if (reader->failed)
    return 0;
  const gboolean negative = reader->at[1] == '-';
  reader->at += 1 + negative;
  reader->failed = !g_ascii_isdigit (*reader->at);
  gint64 value = 0;
  for (; !reader->failed && g_ascii_isdigit (*reader->at); reader->at++)
    reader->failed = __builtin_mul_overflow (value, 10, &value) ||
                     __builtin_add_overflow (value, *reader->at - '0', &value);
  value = negative && !reader->failed ? -value : value;
  reader->failed |= value < least || value > most;
  return reader->failed ? 0 : value;
}

DgId
dg_saved_get_id (DgSavedReader *reader, guint32 n_ids)
{
  return (DgId) dg_saved_get_integer (reader, 0, (gint64) n_ids - 1);
}

DgId
dg_saved_get_optional_id (DgSavedReader *reader, guint32 n_ids)
{
  return (DgId) dg_saved_get_integer (reader, -1, (gint64) n_ids - 1);
}

const char *
dg_saved_get_text (DgSavedReader *reader)
{
  return dg_string_pool_get (reader->texts,
                             dg_saved_get_id (reader, dg_string_pool_get_size (reader->texts)));
}

void
dg_saved_get_costs (DgSavedReader *reader, DgCost *costs, guint32 n_costs)
{
  for (guint32 i = 0; i < n_costs; i++)
    costs[i] = *reader->at == ' ' ? dg_saved_get_integer (reader, -DG_COST_MAX, DG_COST_MAX) : 0;
}

gboolean
dg_saved_reader_finish (DgSavedReader *reader)
{
  go_to_next_record (reader);
  if (reader->failed)
    return FALSE;
  g_autofree char *checksum =
      g_compute_checksum_for_string (CHECKSUM, reader->start, reader->at - reader->start);
  g_autofree char *expected = g_strconcat (END_KEYWORD, checksum, "\n", NULL);
  return g_str_equal (reader->at, expected);
}
