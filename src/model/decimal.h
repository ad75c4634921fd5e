/* Exports hold millions of integers, and printf() would take most of their time. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct
{
  char bytes[24];
} DgDecimal;

/* @at has the room of a DgDecimal. Returns the end, where it puts no NUL. */
static inline char *
dg_decimal_put (char *at, gint64 value)
{
  guint64 rest = value < 0 ? -(guint64) value : (guint64) value;
  *at = '-';
  char *end = at + (value < 0) + 1;
  for (guint64 power = 10; rest >= power; power *= 10)
    end++;
  at = end;
  do
    *--at = (char) ('0' + rest % 10);
  while ((rest /= 10) > 0);
  return end;
}

static inline char *
dg_decimal_spell (DgDecimal *room, gint64 value)
{
  *dg_decimal_put (room->bytes, value) = '\0';
  return room->bytes;
}

/* Writes the short text @prefix and @value. Only one thread may use @stream. */
static inline void
dg_decimal_write (FILE *stream, const char *prefix, gint64 value)
{
  DgDecimal room;
  for (; *prefix != '\0'; prefix++)
    putc_unlocked (*prefix, stream);
  for (const char *digit = dg_decimal_spell (&room, value); *digit != '\0'; digit++)
    putc_unlocked (*digit, stream);
}
