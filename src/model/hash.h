/* Hashes with a random seed per process, so that no file can be built to collide.
 * Nothing that a user sees may depend on their values. */
#pragma once

#include <glib.h>

guint64 dg_hash_seed (void);
guint64 dg_hash_bytes (guint64 seed, const char *bytes, gsize length);

/* For a GHashTable of text from a profile: g_str_hash() is easy to make collide. */
guint dg_hash_text (gconstpointer text);

static inline guint64
dg_hash_mix (guint64 seed, guint64 value)
{
  guint64 x = (seed ^ value) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  x = (x ^ (x >> 32)) * G_GUINT64_CONSTANT (0xd6e8feb86659fd93);
  return x ^ (x >> 32);
}
