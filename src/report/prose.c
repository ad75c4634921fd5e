#include "report/prose.h"

static void add (GString *text, char separator, const char *format, va_list arguments)
    G_GNUC_PRINTF (3, 0);

static void
add (GString *text, char separator, const char *format, va_list arguments)
{
  if (text->len > 0)
    g_string_append_c (text, separator);
  g_string_append_vprintf (text, format, arguments);
}

void
dg_prose_add_sentence (GString *text, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  add (text, ' ', format, arguments);
  va_end (arguments);
}

void
dg_prose_add_line (GString *text, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  add (text, '\n', format, arguments);
  va_end (arguments);
}
