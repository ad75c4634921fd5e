/* A growing array of items, each with a row of costs, found by the ids that the item starts with.
 * A table without such a key is only appended to. */
#pragma once

#include <string.h>

#include "model/basics.h"
#include "model/hash.h"
#include "model/profile-limits.h"

typedef struct
{
  guint32 *items;
  /* Sizes in 32-bit words. */
  guint32 item_words;
  guint32 key_words;
  DgCost *costs;
  guint32 width;
  guint32 size;
  guint32 capacity;

  /* The index: chains of items, as id plus one. There are at least as many chains as items in it.
   */
  guint32 *chains;
  guint32 n_chains;
  guint32 *next;
  guint32 n_indexed;
  guint32 most_indexed;
  guint64 seed;

  /* See dg_cost_table_focus(). Each owner's items are a list, of ids plus one, the newest first. */
  DgId owner;
  gboolean indexes_all;
  guint32 *newest_of_owner;
  gsize n_owners;
  guint32 *older;
  gsize n_indexed_again;
} DgCostTable;

void dg_cost_table_init (DgCostTable *table, gsize item_size, guint32 key_words);
void dg_cost_table_clear (DgCostTable *table);

/* Says that the next keys belong to @owner, a symbol. Callgrind writes nearly every function in
 * one place, so an index of the current owner's items is enough, and that stays in the processor's
 * cache. Where owners keep coming back, the table indexes all. Call it for every key, or for none.
 */
void dg_cost_table_focus (DgCostTable *table, DgId owner);
/* For one more item. FALSE when there is no memory for it, or the table is full. */
gboolean dg_cost_table_make_room (DgCostTable *table);
/* Adds zeroed columns or drops the last ones. FALSE when there is no memory for that. */
gboolean dg_cost_table_set_width (DgCostTable *table, guint32 width);
/* Hands over both arrays without their spare room, and empties the table. Neither is NULL. */
gpointer dg_cost_table_steal (DgCostTable *table, DgCost **costs, guint32 *size);

/* An item counts as four costs at least. */
static inline gboolean
dg_cost_table_is_full (const DgCostTable *table)
{
  return (gsize) table->size * MAX (table->width, 4) >= DG_MAX_COST_CELLS;
}

/* Keys that differ only in the low bits of their last word, such as neighbouring lines, get
 * neighbouring chains. That saves most cache misses. */
static inline guint32
dg_cost_table_chain_of (const DgCostTable *table, const guint32 *key, guint32 key_words)
{
  const guint32 last = key[key_words - 1];
  guint64 sum = (guint64) key[0] << 32 | last >> 4;
  if (key_words > 2)
    sum += ((guint64) key[1] << 32 | key[key_words - 2]) * (table->seed | 1);
  if (key_words > 4)
    sum += key[2] * (table->seed >> 8);
  const guint64 hash = dg_hash_mix (table->seed, sum);
  return ((guint32) hash + (last & 15)) & (table->n_chains - 1);
}

/* @key_words is the table's own, from two to five; as a constant it lets the loops unroll. */
DG_ALWAYS_INLINE DgId
dg_cost_table_find (const DgCostTable *table, const guint32 *key, guint32 key_words)
{
  if (table->n_indexed == 0)
    return DG_NO_ID;
  guint32 link = table->chains[dg_cost_table_chain_of (table, key, key_words)];
  for (; link != 0; link = table->next[link - 1])
    {
      const guint32 *item = table->items + (gsize) (link - 1) * table->item_words;
      guint32 difference = 0;
#pragma GCC unroll 5
      for (guint32 i = 0; i < key_words; i++)
        difference |= item[i] ^ key[i];
      if (difference == 0)
        return link - 1;
    }
  return DG_NO_ID;
}

static inline gpointer
dg_cost_table_get_item (const DgCostTable *table, DgId id)
{
  return table->items + (gsize) id * table->item_words;
}

static inline DgCost *
dg_cost_table_get_costs (const DgCostTable *table, DgId id)
{
  return table->costs + (gsize) id * table->width;
}

static inline void
dg_cost_table_link (DgCostTable *table, DgId id, guint32 key_words)
{
  guint32 *chain =
      &table->chains[dg_cost_table_chain_of (table, dg_cost_table_get_item (table, id), key_words)];
  table->next[id] = *chain;
  *chain = id + 1;
}

/* The item with @key, or else a zeroed one with zeroed costs; DG_NO_ID when there is no room. */
DG_ALWAYS_INLINE DgId
dg_cost_table_add (DgCostTable *table, const guint32 *key, guint32 key_words)
{
  DgId id = key_words > 0 ? dg_cost_table_find (table, key, key_words) : DG_NO_ID;
  if (id != DG_NO_ID || !dg_cost_table_make_room (table))
    return id;
  id = table->size++;
  guint32 *item = dg_cost_table_get_item (table, id);
  for (guint32 i = 0; i < key_words; i++)
    item[i] = key[i];
  if (table->item_words > key_words)
    memset (item + key_words, 0, (table->item_words - key_words) * sizeof *item);
  memset (dg_cost_table_get_costs (table, id), 0, table->width * sizeof (DgCost));
  if (key_words == 0)
    return id;

  dg_cost_table_link (table, id, key_words);
  table->n_indexed++;
  if (!table->indexes_all)
    {
      table->older[id] = table->newest_of_owner[table->owner];
      table->newest_of_owner[table->owner] = id + 1;
    }
  return id;
}
