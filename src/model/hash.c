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

guint64
dg_hash_bytes (guint64 seed, const char *bytes, gsize length)
{
  /* Two lanes keep the multiplier busy. */
  guint64 lanes[2] = { seed, dg_hash_mix (seed, length) };
  guint64 words[2] = { 0, 0 };
  gsize done = 0;
  for (; done + sizeof words < length; done += sizeof words)
    {
      memcpy (words, bytes + done, sizeof words);
      lanes[0] = dg_hash_mix (lanes[0], words[0]);
      lanes[1] = dg_hash_mix (lanes[1], words[1]);
    }
  if (length >= sizeof words)
    memcpy (words, bytes + length - sizeof words, sizeof words);
  else
    memcpy (words, bytes, length);
  return dg_hash_mix (dg_hash_mix (lanes[0], words[0]), dg_hash_mix (lanes[1], words[1]));
}

guint
dg_hash_text (gconstpointer text)
{
  return (guint) dg_hash_bytes (dg_hash_seed (), text, strlen (text));
}
