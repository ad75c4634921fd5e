/* The fields and numbers of one line. Any control character counts as a blank. */
#pragma once

#include "model/basics.h"
#include "readers/input/span.h"

/* What is left of a line, without its newline. */
typedef struct
{
  const char *at;
  const char *end;
} DgFields;

typedef enum
{
  DG_NUMBER_OK,
  DG_NUMBER_MISSING,
  DG_NUMBER_MALFORMED,
  DG_NUMBER_TOO_LARGE,
} DgNumberStatus;

static inline gboolean
dg_is_blank (char c)
{
  return (guchar) c <= ' ';
}

static inline gboolean
dg_is_digit (char c)
{
  return (guchar) (c - '0') < 10;
}

/* Whether anything follows the blanks. */
static inline gboolean
dg_fields_skip_blanks (DgFields *fields)
{
  while (fields->at < fields->end && dg_is_blank (*fields->at))
    fields->at++;
  return fields->at < fields->end;
}

/* Returns what is left. */
static inline DgSpan
dg_fields_trim (DgFields *fields)
{
  dg_fields_skip_blanks (fields);
  while (fields->at < fields->end && dg_is_blank (fields->end[-1]))
    fields->end--;
  return dg_span_between (fields->at, fields->end);
}

/* Empty at the end of the line. */
static inline DgSpan
dg_fields_take_word (DgFields *fields)
{
  dg_fields_skip_blanks (fields);
  const char *start = fields->at;
  while (fields->at < fields->end && !dg_is_blank (*fields->at))
    fields->at++;
  return dg_span_between (start, fields->at);
}

/* Decimal or hexadecimal digits, whatever follows them. The line's newline must be readable. */
static inline DgNumberStatus
dg_fields_take_digits (DgFields *fields, guint64 *number)
{
  const char *start = fields->at;
  const char *at = start;
  guint64 value = 0;
  gboolean overflows = FALSE;
  if (at[0] == '0' && (at[1] | 0x20) == 'x' && g_ascii_isxdigit (at[2]))
    for (at += 2; g_ascii_isxdigit (*at); at++)
      {
        overflows |= value >> 60 != 0;
        value = value << 4 | (guint64) ((*at & 15) + (*at > '9' ? 9 : 0));
      }
  else
    for (; dg_is_digit (*at); at++)
      {
        overflows |= __builtin_mul_overflow (value, 10, &value);
        overflows |= __builtin_add_overflow (value, *at - '0', &value);
      }
  fields->at = at;
  *number = value;
  return at == start ? DG_NUMBER_MALFORMED : overflows ? DG_NUMBER_TOO_LARGE : DG_NUMBER_OK;
}

static inline gboolean
dg_fields_is_at_break (const DgFields *fields)
{
  return fields->at >= fields->end || dg_is_blank (*fields->at);
}

/* The next field as a signed number; "." is 0. */
static inline DgNumberStatus
dg_fields_take_cost (DgFields *fields, DgCost *cost)
{
  *cost = 0;
  if (!dg_fields_skip_blanks (fields))
    return DG_NUMBER_MISSING;
  const char first = *fields->at;
  fields->at += first == '-' || first == '+' || first == '.';
  guint64 size = 0;
  const DgNumberStatus status = first == '.' ? DG_NUMBER_OK : dg_fields_take_digits (fields, &size);
  if (!dg_fields_is_at_break (fields))
    return DG_NUMBER_MALFORMED;
  if (size > DG_COST_MAX)
    return DG_NUMBER_TOO_LARGE;
  *cost = first == '-' ? -(DgCost) size : (DgCost) size;
  return status;
}

/* The next field as a position. @position comes in as the base of a relative one. */
static inline DgNumberStatus
dg_fields_take_position (DgFields *fields, guint64 *position)
{
  if (!dg_fields_skip_blanks (fields))
    return DG_NUMBER_MISSING;
  const char first = *fields->at;
  fields->at += first == '-' || first == '+' || first == '*';
  guint64 value = 0;
  const DgNumberStatus status =
      first == '*' ? DG_NUMBER_OK : dg_fields_take_digits (fields, &value);
  if (first == '-')
    *position -= value;
  else
    *position = first == '+' || first == '*' ? *position + value : value;
  return dg_fields_is_at_break (fields) ? status : DG_NUMBER_MALFORMED;
}
