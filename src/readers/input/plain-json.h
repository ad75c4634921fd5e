/* Recognises the plainest JSON, of which large profiles mostly consist. All else is yajl's.
 * The text ends in NULs, and a function gives NULL where it does not find what it is named for. */
#pragma once

#include "readers/input/digits.h"
#include "readers/input/span.h"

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

/* From its opening bracket. */
DG_ALWAYS_INLINE const char *
dg_json_read_whole_list (const char *at, DgPlainList *list)
{
  at = dg_json_read_list (at + 1, list);
  return list->is_closed ? at : list->n == 0 ? dg_json_skip_mark (at, ']') : NULL;
}

/* The key is without its quotes. The value has them, and is empty for a list or an object. */
typedef struct
{
  DgSpan key;
  DgSpan value;
} DgPlainMember;

/* Returns the end of the value. */
DG_ALWAYS_INLINE const char *
dg_json_read_member (const char *at, DgPlainMember *member)
{
  const char *key_end = *at == '"' ? dg_json_skip_text (at) : NULL;
  const char *value = dg_json_skip_mark (key_end, ':');
  if (value == NULL)
    return NULL;
  const char *end = *value == '"'                    ? dg_json_skip_text (value)
                    : *value == '[' || *value == '{' ? value
                                                     : dg_json_skip_number (value);
  if (end != NULL)
    *member =
        (DgPlainMember){ dg_span_between (at + 1, key_end - 1), dg_span_between (value, end) };
  return end;
}

/* An object of a few texts and numbers. */
typedef struct
{
  guint n;
  DgPlainMember members[8];
} DgPlainObject;

/* From its opening brace. */
static inline const char *
dg_json_read_object (const char *at, DgPlainObject *object)
{
  at = dg_json_skip_mark (at, '{');
  for (object->n = 0; at != NULL && object->n < G_N_ELEMENTS (object->members);)
    {
      const char *end = dg_json_read_member (at, &object->members[object->n++]);
      if ((at = dg_json_skip_mark (end, ',')) == NULL)
        return dg_json_skip_mark (end, '}');
    }
  return NULL;
}
