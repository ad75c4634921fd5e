/* Exports hold millions of integers, and printf() would take most of their time. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct
{
  char bytes[24];
} DgDecimal;

/* Returns text within @room. */
static inline char *
dg_decimal_spell (DgDecimal *room, gint64 value)
{
  char *first = room->bytes + sizeof room->bytes - 1;
  *first = '\0';
  guint64 rest = value < 0 ? -(guint64) value : (guint64) value;
  do
    *--first = (char) ('0' + rest % 10);
  while ((rest /= 10) > 0);
  if (value < 0)
    *--first = '-';
  return first;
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
