#include "writers/json-writer.h"

#include <math.h>

#include "model/decimal.h"
#include "model/plain-text.h"

#define DEEPEST_OWN_LINE 2

/* Returns how many bytes of @text it took. */
static gsize
write_special (FILE *stream, const char *text)
{
  const gunichar c = g_utf8_get_char_validated (text, -1);
  if (!g_unichar_validate (c))
    {
      fputs ("\\ufffd", stream);
      return 1;
    }
  const gsize length = (gsize) (g_utf8_next_char (text) - text);
  if (c == '"' || c == '\\')
    fprintf (stream, "\\%c", text[0]);
  /* Terminals act on these, so they are escaped although JSON would allow them. */
  else if (dg_char_changes_layout (c))
    fprintf (stream, "\\u%04x", c);
  else
    fwrite (text, 1, length, stream);
  return length;
}

static void
write_string (FILE *stream, const char *text)
{
  putc_unlocked ('"', stream);
  while (*text != '\0')
    if (*text >= ' ' && *text < 0x7f && *text != '"' && *text != '\\')
      putc_unlocked (*text++, stream);
    else
      text += write_special (stream, text);
  putc_unlocked ('"', stream);
}

static void
start_line (const DgJson *json)
{
  putc_unlocked ('\n', json->stream);
  for (guint i = 0; i < json->depth * 2; i++)
    putc_unlocked (' ', json->stream);
}

static void
start_value (DgJson *json, const char *key)
{
  if (json->after_value)
    putc_unlocked (',', json->stream);
  if (json->depth > 0 && json->depth <= DEEPEST_OWN_LINE)
    start_line (json);
  else if (json->after_value)
    putc_unlocked (' ', json->stream);
  if (key != NULL)
    {
      write_string (json->stream, key);
      putc_unlocked (':', json->stream);
      putc_unlocked (' ', json->stream);
    }
  json->after_value = TRUE;
}

static void
open_container (DgJson *json, const char *key, char bracket)
{
  start_value (json, key);
  putc_unlocked (bracket, json->stream);
  json->depth++;
  json->after_value = FALSE;
}

static void
close_container (DgJson *json, char bracket)
{
  json->depth--;
  if (json->after_value && json->depth < DEEPEST_OWN_LINE)
    start_line (json);
  putc_unlocked (bracket, json->stream);
  json->after_value = TRUE;
}

DgJson
dg_json_begin (FILE *stream, int format_version)
{
  DgJson json = { .stream = stream };
  dg_json_begin_object (&json, NULL);
  dg_json_int (&json, "format_version", format_version);
  return json;
}

DgJson
dg_json_at_element (FILE *stream, guint32 index)
{
  return (DgJson){ stream, 2, index > 0 };
}

void
dg_json_end (DgJson *json)
{
  dg_json_end_object (json);
  putc_unlocked ('\n', json->stream);
}

void
dg_json_begin_object (DgJson *json, const char *key)
{
  open_container (json, key, '{');
}

gboolean
dg_json_begin_object_or_null (DgJson *json, const char *key, gboolean present)
{
  (present ? dg_json_begin_object : dg_json_null) (json, key);
  return present;
}

void
dg_json_end_object (DgJson *json)
{
  close_container (json, '}');
}

void
dg_json_begin_array (DgJson *json, const char *key)
{
  open_container (json, key, '[');
}

void
dg_json_end_array (DgJson *json)
{
  close_container (json, ']');
}

void
dg_json_null (DgJson *json, const char *key)
{
  start_value (json, key);
  fputs ("null", json->stream);
}

void
dg_json_bool (DgJson *json, const char *key, gboolean value)
{
  start_value (json, key);
  fputs (value ? "true" : "false", json->stream);
}

void
dg_json_int (DgJson *json, const char *key, gint64 value)
{
  start_value (json, key);
  dg_decimal_write (json->stream, "", value);
}

void
dg_json_int_or_null (DgJson *json, const char *key, gboolean known, gint64 value)
{
  if (known)
    dg_json_int (json, key, value);
  else
    dg_json_null (json, key);
}

void
dg_json_double (DgJson *json, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  start_value (json, key);
  fputs (isfinite (value) ? g_ascii_formatd (text, sizeof text, "%.12g", value) : "null",
         json->stream);
}

void
dg_json_string (DgJson *json, const char *key, const char *value)
{
  start_value (json, key);
  if (value != NULL)
    write_string (json->stream, value);
  else
    fputs ("null", json->stream);
}

void
dg_json_strings (DgJson *json, const char *key, char *const *values)
{
  dg_json_begin_array (json, key);
  for (; values != NULL && *values != NULL; values++)
    dg_json_string (json, NULL, *values);
  dg_json_end_array (json);
}
