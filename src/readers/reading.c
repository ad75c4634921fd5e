#include "readers/reading.h"

#include "readers/input/line-reader.h"

static char *
describe_place (const DgReading *reading)
{
  return reading->line > 0 ? g_strdup_printf ("%s:%" G_GUINT64_FORMAT, reading->name, reading->line)
                           : g_strdup (reading->name);
}

void
dg_reading_warn (const DgReading *reading, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *place = describe_place (reading);
  dg_warnings_add (&reading->facts->warnings, "%s: %s", place, message);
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
  g_autofree char *place = describe_place (reading);
  g_prefix_error (error, "%s: ", place);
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
