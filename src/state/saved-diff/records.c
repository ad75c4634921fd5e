#include "state/saved-diff/records.h"

#include <string.h>

#include "model/decimal.h"

#define CHECKSUM G_CHECKSUM_MD5
#define TEXT_KEYWORD "text "
#define END_KEYWORD "end "

void
dg_saved_writer_init (DgSavedWriter *writer, GString *lines, GCancellable *cancellable)
{
  *writer = (DgSavedWriter){ .lines = lines,
                             .cancellable = cancellable,
                             .record = g_string_new (NULL),
                             .texts = dg_string_pool_new (),
                             .checksum = g_checksum_new (CHECKSUM) };
}

void
dg_saved_writer_clear (DgSavedWriter *writer)
{
  g_string_free (writer->record, TRUE);
  dg_string_pool_free (writer->texts);
  g_checksum_free (writer->checksum);
}

static void
write_line (DgSavedWriter *writer, GString *line)
{
  g_string_append_c (line, '\n');
  g_checksum_update (writer->checksum, (const guchar *) line->str, (gssize) line->len);
  g_string_append_len (writer->lines, DG_SAVED_DIFF_PREFIX, strlen (DG_SAVED_DIFF_PREFIX));
  g_string_append_len (writer->lines, line->str, (gssize) line->len);
}

gboolean
dg_saved_begin_record (DgSavedWriter *writer, const char *keyword)
{
  if (writer->record->len > 0)
    write_line (writer, writer->record);
  g_string_assign (writer->record, keyword);
  return !g_cancellable_is_cancelled (writer->cancellable);
}

void
dg_saved_put_integer (DgSavedWriter *writer, gint64 value)
{
  DgDecimal room;
  g_string_append_c (writer->record, ' ');
  for (const char *digit = dg_decimal_spell (&room, value); *digit != '\0'; digit++)
    g_string_append_c (writer->record, *digit);
}

void
dg_saved_put_id (DgSavedWriter *writer, DgId id)
{
  dg_saved_put_integer (writer, id == DG_NO_ID ? -1 : (gint64) id);
}

static void
define_text (DgSavedWriter *writer, const char *text)
{
  g_autoptr (GString) line = g_string_new (TEXT_KEYWORD);
  for (const char *at = text; *at != '\0'; at++)
    if (g_ascii_isprint (*at) && *at != '%' && (*at != ' ' || at[1] != '\0'))
      g_string_append_c (line, *at);
    else
      g_string_append_printf (line, "%%%02X", (guchar) *at);
  write_line (writer, line);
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
  /* The names of a row are mostly one text, and each look-up would miss the processor's cache. */
  if (text != NULL && *text != '\0' &&
      !g_str_equal (text, dg_string_pool_get (writer->texts, writer->last_text)))
    writer->last_text = number_text (writer, text);
  dg_saved_put_id (writer, text != NULL && *text != '\0' ? writer->last_text : DG_EMPTY_STRING);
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
  g_string_append_printf (writer->lines, "%s" END_KEYWORD "%s\n", DG_SAVED_DIFF_PREFIX,
                          g_checksum_get_string (writer->checksum));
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
