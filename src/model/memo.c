#include "model/memo.h"

#include <string.h>

#include "model/hash.h"

#define LEAST_SLOTS ((gsize) 256)
#define MOST_SLOTS ((gsize) 512 << 10)
#define WORDS_PER_SLOT 8
#define MOST_KEY_BYTES ((gsize) 64 << 10)

static gsize
count_words (gsize n_bytes)
{
  return (n_bytes + sizeof (guint64) - 1) / sizeof (guint64);
}

static void
start_again (DgMemo *memo)
{
  const gsize n_slots = CLAMP (2 * memo->n_slots, LEAST_SLOTS, MOST_SLOTS);
  dg_memo_clear (memo);
  memo->slots = g_new0 (guint64, n_slots);
  memo->n_slots = n_slots;
  /* The last record may pass the end. */
  memo->words = g_new (guint64, n_slots * WORDS_PER_SLOT + 2 * count_words (MOST_KEY_BYTES));
  memo->seed = dg_hash_seed ();
}

gpointer
dg_memo_get (DgMemo *memo, gconstpointer key, gsize length, gsize value_size)
{
  if (G_UNLIKELY (2 * memo->n_records >= memo->n_slots ||
                  memo->n_words >= memo->n_slots * WORDS_PER_SLOT))
    start_again (memo);
  const gsize key_start = 1 + count_words (value_size);
  const guint64 hash = dg_hash_bytes (memo->seed, key, length) | 1;
  gsize at = hash >> 32;
  for (; memo->slots[at &= memo->n_slots - 1] != 0; at++)
    if (memo->slots[at] >> 32 == (guint32) hash)
      {
        guint64 *record = memo->words + (guint32) memo->slots[at];
        if (record[0] == length && memcmp (record + key_start, key, length) == 0)
          return record + 1;
      }

  guint64 *record = memo->words + memo->n_words;
  if (length <= MOST_KEY_BYTES)
    {
      record[0] = length;
      memcpy (record + key_start, key, length);
      memo->slots[at] = hash << 32 | memo->n_words;
      memo->n_words += key_start + count_words (length);
      memo->n_records++;
    }
  return memset (record + 1, 0, value_size);
}

void
dg_memo_clear (DgMemo *memo)
{
  g_free (memo->slots);
  g_free (memo->words);
  *memo = (DgMemo){ 0 };
}
