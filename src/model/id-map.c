#include "model/id-map.h"

#include "model/hash.h"
#include "model/huge-pages.h"

/* Twelve bytes, and all zero when free. */
struct DgIdMapSlot
{
  guint32 key_high;
  guint32 key_low;
  guint32 id_plus_one;
};

static guint64
slot_key (const DgIdMapSlot *slot)
{
  return dg_id_pair (slot->key_high, slot->key_low);
}

static inline DgIdMapSlot *
find_slot (const DgIdMap *map, guint64 key)
{
  const gsize mask = map->capacity - 1;
  gsize at = dg_hash_mix (map->seed, key) & mask;
  while (map->slots[at].id_plus_one != 0 && slot_key (&map->slots[at]) != key)
    at = (at + 1) & mask;
  return &map->slots[at];
}

G_GNUC_NO_INLINE static void
grow (DgIdMap *map)
{
  g_autofree DgIdMapSlot *old = map->slots;
  const gsize old_capacity = map->capacity;
  map->seed = dg_hash_seed ();
  map->capacity = MAX (old_capacity * 2, 16);
  map->slots = dg_dense_new0 (DgIdMapSlot, map->capacity);
  for (gsize i = 0; i < old_capacity; i++)
    if (old[i].id_plus_one != 0)
      *find_slot (map, slot_key (&old[i])) = old[i];
}

static inline DgIdMapSlot *
claim_slot (DgIdMap *map, guint64 key, DgId id)
{
  if (map->size >= map->capacity / 8 * 5)
    grow (map);
  DgIdMapSlot *slot = find_slot (map, key);
  if (slot->id_plus_one == 0)
    {
      *slot = (DgIdMapSlot){ (guint32) (key >> 32), (guint32) key, id + 1 };
      map->size++;
    }
  return slot;
}

DgId
dg_id_map_get (const DgIdMap *map, guint64 key)
{
  return map->size == 0 ? DG_NO_ID : find_slot (map, key)->id_plus_one - 1;
}

DgId
dg_id_map_add (DgIdMap *map, guint64 key, DgId id)
{
  g_assert (id != DG_NO_ID);
  return claim_slot (map, key, id)->id_plus_one - 1;
}

void
dg_id_map_set (DgIdMap *map, guint64 key, DgId id)
{
  g_assert (id != DG_NO_ID);
  claim_slot (map, key, id)->id_plus_one = id + 1;
}

void
dg_id_map_clear (DgIdMap *map)
{
  g_free (map->slots);
  *map = (DgIdMap){ 0 };
}
