#include "model/hash.h"

#include <string.h>

guint64
dg_hash_seed (void)
{
  static gsize ready;
  static guint64 seed;
  if (g_once_init_enter (&ready))
    {
      /* A generator of its own, because tests seed the global one. */
      g_autoptr (GRand) rand = g_rand_new ();
      seed = ((guint64) g_rand_int (rand) << 32) | g_rand_int (rand);
      g_once_init_leave (&ready, 1);
    }
  return seed;
}

/* Both halves of the product. No file can make a factor 0, since each has the seed in it. */
static guint64
fold (guint64 a, guint64 b)
{
#ifdef __SIZEOF_INT128__
  const __uint128_t product = (__uint128_t) a * b;
  return (guint64) product ^ (guint64) (product >> 64);
#else
  return dg_hash_mix (dg_hash_mix (0, a), b);
#endif
}

static inline guint64
load (const char *bytes, gsize size)
{
  guint64 word = 0;
  memcpy (&word, bytes, size);
  return GUINT64_FROM_LE (word);
}

/* The last two words may overlap each other or the ones before. */
guint64
dg_hash_bytes (guint64 seed, const char *bytes, gsize length)
{
  guint64 hash = dg_hash_mix (seed, length);
  const char *end = bytes + length;
  for (const char *at = bytes; end - at > 16; at += 16)
    hash = fold (hash ^ load (at, 8), seed ^ load (at + 8, 8));
  guint64 first = 0, last = 0;
  if (length >= 8)
    {
      first = load (end - MIN (length, 16), 8);
      last = load (end - 8, 8);
    }
  else if (length >= 4)
    first = load (bytes, 4) << 32 | load (end - 4, 4);
  else if (length > 0)
    first = load (bytes, 1) << 16 | load (bytes + length / 2, 1) << 8 | load (end - 1, 1);
  return dg_hash_mix (0, fold (hash ^ first, seed ^ last));
}

guint
dg_hash_text (gconstpointer text)
{
  return (guint) dg_hash_bytes (dg_hash_seed (), text, strlen (text));
}
