#include "readers/reading.h"

#include <glib/gi18n.h>

#include "model/huge-pages.h"
#include "model/profile-limits.h"
#include "readers/input/line-reader.h"

#define BLOCK_SIZE (1U << 20)

void
dg_reading_warn (const DgReading *reading, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autoptr (GError) warning = g_error_new_valist (DG_ERROR, DG_ERROR_DAMAGED, format, arguments);
  va_end (arguments);
  dg_reading_locate_error (reading, &warning);
  dg_warnings_add (&reading->facts->warnings, "%s", warning->message);
}

void
dg_reading_note_damage (const DgReading *reading, const char *message)
{
  dg_reading_warn (reading, "%s", message);
  reading->facts->damaged = TRUE;
}

void
dg_reading_locate_error (const DgReading *reading, GError **error)
{
  if (reading->line > 0)
    g_prefix_error (error, "%s:%" G_GUINT64_FORMAT ": ", reading->name, reading->line);
  else
    g_prefix_error (error, "%s: ", reading->name);
}

gboolean
dg_reading_take_lines (DgReading *reading, DgLineFunc take_line, gpointer reader, GError **error)
{
  g_auto (DgLineReader) lines = { .stream = reading->stream,
                                  .cancellable = reading->options->cancellable };
  GError *failure = NULL;
  for (DgSpan line; dg_line_reader_read_line (&lines, &line, &failure);)
    {
      reading->line++;
      reading->line_is_unterminated = lines.block.unterminated;
      if (!take_line (reader, line, error))
        return FALSE;
    }
  if (failure == NULL)
    return TRUE;
  reading->line = 0;
  g_propagate_error (error, failure);
  return FALSE;
}

GByteArray *
dg_reading_take_all (const DgReading *reading, GError **error)
{
  g_autoptr (GByteArray) bytes =
      g_byte_array_sized_new ((guint) MIN (reading->file->size, DG_MAX_HELD_BYTES) + BLOCK_SIZE);
  for (gsize length = BLOCK_SIZE; length == BLOCK_SIZE;)
    {
      const guint held = bytes->len;
      g_byte_array_set_size (bytes, held + BLOCK_SIZE);
      dg_use_huge_pages (bytes->data);
      if (!g_input_stream_read_all (reading->stream, bytes->data + held, BLOCK_SIZE, &length,
                                    reading->options->cancellable, error) ||
          !dg_reading_check_size (held + length, error))
        return NULL;
      g_byte_array_set_size (bytes, held + (guint) length);
    }
  return g_steal_pointer (&bytes);
}

gboolean
dg_reading_check_size (gsize n_bytes, GError **error)
{
  return n_bytes <= DG_MAX_HELD_BYTES ||
         dg_reading_refuse_size (error, _ ("it holds more than the limit of %u GiB"),
                                 (guint) (DG_MAX_HELD_BYTES >> 30));
}

gboolean
dg_reading_check_count (guint n_entries, GError **error)
{
  return n_entries <= DG_MAX_HELD_ENTRIES ||
         dg_reading_refuse_size (error, _ ("a table has more entries than the limit of %u"),
                                 DG_MAX_HELD_ENTRIES);
}

gboolean
dg_reading_fail (GError **error, DgError code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (DG_ERROR, (gint) code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
dg_reading_refuse_value (GError **error, const char *key)
{
  return dg_reading_refuse (error, _ ("“%s” has a value that it cannot have"), key);
}

gboolean
dg_reading_refuse_length (GError **error)
{
  return dg_reading_refuse_size (error, _ ("a value is longer than the limit of %u MiB"),
                                 (guint) (DG_MAX_LINE_BYTES >> 20));
}

gboolean
dg_reading_refuse_id (GError **error, const char *list, guint index, const char *table, guint32 id)
{
  /* Translators: as in "samples[4] refers to 17, which is not in “nodes”". */
  return dg_reading_refuse (error, _ ("%s[%u] refers to %u, which is not in “%s”"), list, index, id,
                            table);
}

gboolean
dg_reading_blame_byte (gsize offset, GError **error)
{
  g_prefix_error (error, _ ("at byte %zu: "), offset);
  return FALSE;
}

guint32
dg_reading_add_event (const DgReading *reading, const char *name, const char *unit)
{
  if (unit != NULL && unit[0] != '\0' && !g_str_equal (unit, "count"))
    {
      g_autofree char *long_name = g_strdup_printf ("%s (%s)", name, unit);
      dg_profile_builder_describe_event (reading->builder, name, NULL, long_name);
    }
  return dg_profile_builder_add_event (reading->builder, name);
}

DgId
dg_reading_intern_name (const DgReading *reading, DgSpan text)
{
  if (text.length == 0 || memchr (text.text, '\n', text.length) == NULL)
    return dg_reading_intern (reading, text);
  g_autofree char *line = g_strdelimit (g_strndup (text.text, text.length), "\n", ' ');
  return dg_reading_intern (reading, dg_span_of (line));
}

const char *
dg_reading_keep (const DgReading *reading, DgSpan text)
{
  return dg_profile_builder_get_string (reading->builder, dg_reading_intern_name (reading, text));
}
