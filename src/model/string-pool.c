#include "model/string-pool.h"

#include <string.h>

#include "model/hash.h"
#include "model/huge-pages.h"

#define FIRST_CHUNK ((gsize) 4 << 10)
#define LARGEST_CHUNK ((gsize) 1 << 20)
#define LEAST_SLOTS_OUT_OF_CACHE (1U << 17)

typedef struct
{
  guint32 hash;
  /* 0 for a free slot. */
  guint32 id_plus_one;
} Slot;

struct DgStringPool
{
  const char **texts;
  guint32 *lengths;
  guint32 size;

  /* A power of two, and at least twice the size. */
  guint32 n_slots;
  Slot *slots;
  guint64 seed;

  GPtrArray *chunks;
  char *unused;
  gsize n_unused;
  gsize bytes;
};

static void
grow_index (DgStringPool *pool)
{
  g_autofree Slot *old = pool->slots;
  const guint32 n_old = pool->n_slots;
  pool->n_slots = MAX (n_old * 2, 64);
  pool->slots = dg_dense_new0 (Slot, pool->n_slots);
  pool->texts = g_renew (const char *, pool->texts, pool->n_slots / 2);
  pool->lengths = g_renew (guint32, pool->lengths, pool->n_slots / 2);

  const guint32 mask = pool->n_slots - 1;
  for (guint32 i = 0; i < n_old; i++)
    if (old[i].id_plus_one != 0)
      {
        guint32 at = old[i].hash & mask;
        while (pool->slots[at].id_plus_one != 0)
          at = (at + 1) & mask;
        pool->slots[at] = old[i];
      }
}

static inline Slot *
find_slot (const DgStringPool *pool, guint32 hash, const char *text, gsize length)
{
  const guint32 mask = pool->n_slots - 1;
  for (guint32 at = hash & mask;; at = (at + 1) & mask)
    {
      Slot *slot = &pool->slots[at];
      const DgId id = slot->id_plus_one - 1;
      if (id == DG_NO_ID || (slot->hash == hash && pool->lengths[id] == length &&
                             memcmp (pool->texts[id], text, length) == 0))
        return slot;
    }
}

static const char *
store (DgStringPool *pool, const char *text, gsize length)
{
  if (length >= pool->n_unused)
    {
      pool->n_unused = MAX (CLAMP (pool->bytes / 2, FIRST_CHUNK, LARGEST_CHUNK), length + 1);
      pool->unused = g_malloc (pool->n_unused);
      pool->bytes += pool->n_unused;
      g_ptr_array_add (pool->chunks, pool->unused);
    }
  char *copy = pool->unused;
  memcpy (copy, text, length);
  copy[length] = '\0';
  pool->unused += length + 1;
  pool->n_unused -= length + 1;
  return copy;
}

/* Nearly all names are ASCII, which is quicker to check a word at a time. */
static gboolean
is_utf8 (const char *text, gsize length)
{
  const guint64 ones = G_GUINT64_CONSTANT (0x0101010101010101);
  guint64 unusual = length < sizeof (guint64) ? ones << 7 : 0;
  for (gsize at = 0; length >= sizeof (guint64) && at < length; at += sizeof (guint64))
    {
      guint64 word;
      memcpy (&word, text + MIN (at, length - sizeof word), sizeof word);
      unusual |= word | (word - ones);
    }
  return (unusual & (ones << 7)) == 0 || g_utf8_validate_len (text, length, NULL);
}

static GString *
repair (const char *text, gsize length)
{
  GString *repaired = g_string_sized_new (length + 8);
  const char *end = text + length;
  const char *bad;
  while (!g_utf8_validate_len (text, end - text, &bad))
    {
      g_string_append_len (repaired, text, bad - text);
      g_string_append_unichar (repaired, *bad == '\0' ? 0xfffd : (guchar) *bad);
      text = bad + 1;
    }
  return g_string_append_len (repaired, text, end - text);
}

static guint32
hash_text (const DgStringPool *pool, const char *text, gsize length)
{
  return (guint32) dg_hash_bytes (pool->seed, text, length);
}

static DgId
intern_valid (DgStringPool *pool, const char *text, gsize length, guint32 hash)
{
  if (pool->size >= pool->n_slots / 2)
    grow_index (pool);
  Slot *slot = find_slot (pool, hash, text, length);
  if (slot->id_plus_one == 0)
    {
      pool->texts[pool->size] = store (pool, text, length);
      pool->lengths[pool->size] = (guint32) length;
      *slot = (Slot){ hash, ++pool->size };
    }
  return slot->id_plus_one - 1;
}

DgStringPool *
dg_string_pool_new (void)
{
  DgStringPool *pool = g_new0 (DgStringPool, 1);
  pool->seed = dg_hash_seed ();
  pool->chunks = g_ptr_array_new_with_free_func (g_free);
  intern_valid (pool, "", 0, hash_text (pool, "", 0));
  return pool;
}

void
dg_string_pool_free (DgStringPool *pool)
{
  if (pool == NULL)
    return;
  g_ptr_array_unref (pool->chunks);
  g_free (pool->texts);
  g_free (pool->lengths);
  g_free (pool->slots);
  g_free (pool);
}

DgId
dg_string_pool_intern (DgStringPool *pool, const char *text, gsize length)
{
  if (length == 0)
    return DG_EMPTY_STRING;
  const guint32 hash = hash_text (pool, text, length);
  __builtin_prefetch (&pool->slots[hash & (pool->n_slots - 1)]);
  if (G_LIKELY (is_utf8 (text, length)))
    return intern_valid (pool, text, length, hash);
  g_autoptr (GString) repaired = repair (text, length);
  return intern_valid (pool, repaired->str, repaired->len,
                       hash_text (pool, repaired->str, repaired->len));
}

void
dg_string_pool_expect (const DgStringPool *pool, const char *text, gsize length)
{
  if (pool->n_slots >= LEAST_SLOTS_OUT_OF_CACHE)
    __builtin_prefetch (&pool->slots[hash_text (pool, text, length) & (pool->n_slots - 1)]);
}

DgId
dg_string_pool_find (const DgStringPool *pool, const char *text, gsize length)
{
  return find_slot (pool, hash_text (pool, text, length), text, length)->id_plus_one - 1;
}

const char *
dg_string_pool_get (const DgStringPool *pool, DgId id)
{
  return pool->texts[id];
}

gsize
dg_string_pool_get_length (const DgStringPool *pool, DgId id)
{
  return pool->lengths[id];
}

guint32
dg_string_pool_get_size (const DgStringPool *pool)
{
  return pool->size;
}

gsize
dg_string_pool_get_bytes (const DgStringPool *pool)
{
  return pool->bytes;
}
