/* A flat hash map from 64-bit keys to ids. A zeroed struct is an empty map.
 * DG_NO_ID cannot be stored. */
#pragma once

#include "model/basics.h"

typedef struct DgIdMapSlot DgIdMapSlot;

typedef struct
{
  DgIdMapSlot *slots;
  gsize capacity;
  gsize size;
  guint64 seed;
} DgIdMap;

/* DG_NO_ID when @key is absent. */
DgId dg_id_map_get (const DgIdMap *map, guint64 key);
/* Stores @id unless @key is present. Returns the id that @key now has. */
DgId dg_id_map_add (DgIdMap *map, guint64 key, DgId id);
void dg_id_map_set (DgIdMap *map, guint64 key, DgId id);
void dg_id_map_clear (DgIdMap *map);

static inline guint64
dg_id_pair (DgId high, DgId low)
{
  return ((guint64) high << 32) | low;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgIdMap, dg_id_map_clear)
