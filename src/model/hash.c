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

guint64
dg_hash_bytes (guint64 seed, const char *bytes, gsize length)
{
  guint64 hash = dg_hash_mix (seed, length);
  guint64 words[2] = { 0, 0 };
  for (gsize done = 0; done + sizeof words < length; done += sizeof words)
    {
      memcpy (words, bytes + done, sizeof words);
      hash = fold (hash ^ words[0], seed ^ words[1]);
    }
  if (length >= sizeof words)
    memcpy (words, bytes + length - sizeof words, sizeof words);
  else
    for (gsize i = 0; i < length; i++)
      words[i % 2] = words[i % 2] << 8 | (guchar) bytes[i];
  return dg_hash_mix (0, fold (hash ^ words[0], seed ^ words[1]));
}

guint
dg_hash_text (gconstpointer text)
{
  return (guint) dg_hash_bytes (dg_hash_seed (), text, strlen (text));
}
