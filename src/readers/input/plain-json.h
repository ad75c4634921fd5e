/* Recognises the plainest JSON, of which large profiles mostly consist. All else is yajl's.
 * The text ends in NULs, and a function gives NULL where it does not find what it is named for. */
#pragma once

#include "readers/input/digits.h"

/* The start of a list of whole numbers, each with its comma or the closing bracket. */
typedef struct
{
  guint n;
  gboolean is_closed;
  gboolean has_negative;
  /* Without their signs. */
  guint32 values[1024];
} DgPlainList;

DG_ALWAYS_INLINE const char *
dg_json_skip_blanks (const char *at)
{
  while (*at == ' ' || *at == '\n')
    at++;
  return at;
}

/* With the blanks around it. @at may be NULL. */
DG_ALWAYS_INLINE const char *
dg_json_skip_mark (const char *at, char mark)
{
  at = at != NULL ? dg_json_skip_blanks (at) : "";
  return *at == mark ? dg_json_skip_blanks (at + 1) : NULL;
}

/* One without escapes, from its opening quote. */
DG_ALWAYS_INLINE const char *
dg_json_skip_text (const char *at)
{
  do
    at++;
  while ((guchar) *at >= ' ' && *at != '"' && *at != '\\');
  return *at == '"' ? at + 1 : NULL;
}

DG_ALWAYS_INLINE const char *
dg_json_skip_digits (const char *start)
{
  const char *at = start + dg_digits_count (start);
  while ((guchar) (*at - '0') < 10)
    at++;
  return at > start ? at : NULL;
}

/* One without an exponent. */
DG_ALWAYS_INLINE const char *
dg_json_skip_number (const char *at)
{
  at += *at == '-';
  at = *at == '0' ? at + 1 : dg_json_skip_digits (at);
  return at != NULL && *at == '.' ? dg_json_skip_digits (at + 1) : at;
}

/* @at is where an element is due. Returns the end of what is in @list. */
DG_ALWAYS_INLINE const char *
dg_json_read_list (const char *at, DgPlainList *list)
{
  guint n = 0;
  gboolean is_closed = FALSE;
  list->has_negative = FALSE;
  while (n < G_N_ELEMENTS (list->values) && !is_closed)
    {
      const char *digits = at;
      guint length = dg_digits_count (digits);
      if (G_UNLIKELY (length == 0))
        {
          digits = dg_json_skip_blanks (at);
          list->has_negative |= *digits == '-';
          digits += *digits == '-';
          length = dg_digits_count (digits);
        }
      is_closed = length > 0 && digits[length] == ']' && (digits[0] != '0' || length == 1);
      if (!is_closed && (length == 0 || digits[length] != ',' || (digits[0] == '0' && length > 1)))
        break;
      list->values[n++] = dg_digits_read (digits, length);
      at = digits + length + 1;
    }
  list->n = n;
  list->is_closed = is_closed;
  return at;
}
