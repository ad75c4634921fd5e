#include "readers/input/span.h"

static gboolean
is_blank (char byte)
{
  return byte == ' ' || byte == '\t' || byte == '\r';
}

DgSpan
dg_span_trim (DgSpan span)
{
  while (span.length > 0 && is_blank (span.text[0]))
    span = dg_span_drop_first (span, 1);
  while (span.length > 0 && is_blank (span.text[span.length - 1]))
    span.length--;
  return span;
}

DgSpan
dg_span_take_word (DgSpan *rest)
{
  const char *const end = dg_span_end (*rest);
  const char *start = rest->text;
  while (start < end && is_blank (*start))
    start++;
  const char *stop = start;
  while (stop < end && !is_blank (*stop))
    stop++;
  *rest = dg_span_between (stop, end);
  return dg_span_between (start, stop);
}

DgSpan
dg_span_take_last_word (DgSpan *rest)
{
  const char *stop = dg_span_end (*rest);
  while (stop > rest->text && is_blank (stop[-1]))
    stop--;
  const char *start = stop;
  while (start > rest->text && !is_blank (start[-1]))
    start--;
  *rest = dg_span_between (rest->text, start);
  return dg_span_between (start, stop);
}

DgSpan
dg_span_take_until (DgSpan *rest, char separator)
{
  const char *found = memchr (rest->text, separator, rest->length);
  const DgSpan taken = found != NULL ? dg_span_between (rest->text, found) : *rest;
  *rest = dg_span_drop_first (*rest, taken.length + (found != NULL));
  return taken;
}

gboolean
dg_span_is_decimal (DgSpan span)
{
  for (gsize i = 0; i < span.length; i++)
    if (!g_ascii_isdigit (span.text[i]))
      return FALSE;
  return span.length > 0;
}

gboolean
dg_span_is_hex (DgSpan span)
{
  for (gsize i = 0; i < span.length; i++)
    if (!g_ascii_isxdigit (span.text[i]))
      return FALSE;
  return span.length > 0;
}

gboolean
dg_span_to_number (DgSpan span, gint64 *number)
{
  gint64 value = 0;
  for (gsize i = 0; i < span.length; i++)
    if (!g_ascii_isdigit (span.text[i]) || __builtin_mul_overflow (value, 10, &value) ||
        __builtin_add_overflow (value, span.text[i] - '0', &value))
      return FALSE;
  if (span.length > 0)
    *number = value;
  return span.length > 0;
}

gboolean
dg_span_to_source_line (DgSpan span, DgSpan *file, guint32 *line)
{
  const char *colon = memrchr (span.text, ':', span.length);
  gint64 number = 0;
  if (colon == NULL || colon == span.text ||
      !dg_span_to_number (dg_span_between (colon + 1, dg_span_end (span)), &number) ||
      number > G_MAXUINT32)
    return FALSE;
  *file = dg_span_between (span.text, colon);
  *line = (guint32) number;
  return TRUE;
}

const char *
dg_span_find_last_group (DgSpan span)
{
  if (!dg_span_ends_with (span, ")"))
    return NULL;
  gsize depth = 0;
  for (gsize i = span.length; i-- > 0;)
    {
      if (span.text[i] == ')')
        depth++;
      else if (span.text[i] == '(' && --depth == 0)
        return span.text + i;
    }
  return NULL;
}
