/* Up to eight digits at once, without a loop whose end the processor would have to guess. Eight
 * bytes must be readable. */
#pragma once

#include <string.h>

#include "model/basics.h"

#define DG_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

DG_ALWAYS_INLINE guint64
dg_digits_load (const char *text)
{
  guint64 word;
  memcpy (&word, text, sizeof word);
  return GUINT64_FROM_LE (word) ^ DG_EACH_BYTE ('0');
}

/* How many @text starts with, but at most seven. */
DG_ALWAYS_INLINE guint
dg_digits_count (const char *text)
{
  const guint64 word = dg_digits_load (text);
  const guint64 others = ((word + DG_EACH_BYTE (0x80 - 10)) | word) & DG_EACH_BYTE (0x80);
  return (guint) __builtin_ctzll (others | (guint64) 1 << 63) / 8;
}

/* One to eight of them: pairs, then fours, then all. */
DG_ALWAYS_INLINE guint32
dg_digits_read (const char *text, guint length)
{
  guint64 word = dg_digits_load (text) << (64 - 8 * length);
  word = (word * (10 * 256 + 1) >> 8) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  word = (word * (100 * 65536 + 1) >> 16) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return (guint32) (word * (10000 * G_GUINT64_CONSTANT (0x100000000) + 1) >> 32);
}
