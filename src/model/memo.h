/* Remembers what was worked out for a run of bytes, such as a line or a stack that a file repeats.
 * It forgets all when it is full, so its memory is bounded. A zeroed struct is an empty memo. */
#pragma once

#include <glib.h>

typedef struct
{
  /* Twice as many as there can be records. Each is 0, or a hash above a record's place. */
  guint64 *slots;
  gsize n_slots;
  gsize n_records;
  /* A record is its key's length, its value and its key, in whole words. */
  guint64 *words;
  gsize n_words;
  guint64 seed;
} DgMemo;

/* The value of @key, which is zeroed if that is new or forgotten, and lasts until the next call.
 * @value_size is the same in all calls, and below 128. */
gpointer dg_memo_get (DgMemo *memo, gconstpointer key, gsize length, gsize value_size);
void dg_memo_clear (DgMemo *memo);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgMemo, dg_memo_clear)
