#include "model/cost-table.h"

#include <string.h>

#include "model/huge-pages.h"

#define LEAST_INDEXED 16U
/* A small index is sparse, so that the first item of a chain is nearly always the right one. */
#define SPARSENESS 4U
#define MOST_SPARSE_CHAINS 65536U
/* How many items may be indexed again, beyond twice the size, before the table indexes all. */
#define FREELY_INDEXED 4096U

void
dg_cost_table_init (DgCostTable *table, gsize item_size, guint32 key_words)
{
  *table = (DgCostTable){
    .item_words = (guint32) (item_size / sizeof (guint32)),
    .key_words = key_words,
    .seed = dg_hash_seed (),
    .owner = DG_NO_ID,
    .indexes_all = TRUE,
  };
}

void
dg_cost_table_clear (DgCostTable *table)
{
  g_clear_pointer (&table->items, g_free);
  g_clear_pointer (&table->costs, g_free);
  g_clear_pointer (&table->chains, g_free);
  g_clear_pointer (&table->next, g_free);
  g_clear_pointer (&table->newest_of_owner, g_free);
  g_clear_pointer (&table->older, g_free);
  table->size = 0;
  table->capacity = 0;
  table->most_indexed = 0;
  table->n_indexed = 0;
  table->n_owners = 0;
}

/* Never to size 0, so that an empty array is not NULL. */
static gboolean
resize_words (guint32 **words, gsize count)
{
  guint32 *resized = dg_use_huge_pages (g_try_renew (guint32, *words, count + 1));
  if (resized != NULL)
    *words = resized;
  return resized != NULL;
}

static gboolean
resize_costs (DgCostTable *table, gsize rows, gsize width)
{
  /* Doubling must not take far more memory than the limit allows to be used. */
  const gsize n_cells = MIN (rows * width, DG_MAX_COST_CELLS + width);
  DgCost *resized = dg_use_huge_pages (g_try_renew (DgCost, table->costs, n_cells + 1));
  if (resized != NULL)
    table->costs = resized;
  return resized != NULL;
}

static guint32
count_chains (guint32 n_items)
{
  return MAX (n_items, MIN (SPARSENESS * n_items, MOST_SPARSE_CHAINS));
}

/* The chains have room for the capacity, of which they use what the items need. */
static void
build_index (DgCostTable *table, guint32 n_items)
{
  table->n_indexed = n_items;
  table->most_indexed = MIN (MAX (1U << g_bit_storage (n_items), LEAST_INDEXED), table->capacity);
  table->n_chains = count_chains (table->most_indexed);
  if (table->n_chains == 0)
    return;
  memset (table->chains, 0, table->n_chains * sizeof *table->chains);
  if (table->indexes_all)
    for (DgId id = 0; id < table->size; id++)
      dg_cost_table_link (table, id, table->key_words);
  else
    for (guint32 link = table->newest_of_owner[table->owner]; link != 0;
         link = table->older[link - 1])
      dg_cost_table_link (table, link - 1, table->key_words);
}

void
dg_cost_table_focus (DgCostTable *table, DgId owner)
{
  table->owner = owner;
  table->indexes_all &= table->size > 0;
  if (table->indexes_all)
    return;
  if (owner >= table->n_owners)
    {
      const gsize n_owners = 2 * (gsize) owner + 64;
      table->newest_of_owner = g_renew (guint32, table->newest_of_owner, n_owners);
      memset (table->newest_of_owner + table->n_owners, 0,
              (n_owners - table->n_owners) * sizeof (guint32));
      table->n_owners = n_owners;
    }

  guint32 n_items = 0;
  for (guint32 link = table->newest_of_owner[owner]; link != 0; link = table->older[link - 1])
    n_items++;
  table->n_indexed_again += n_items;
  table->indexes_all = table->n_indexed_again > 2 * (gsize) table->size + FREELY_INDEXED;
  build_index (table, table->indexes_all ? table->size : n_items);
}

static gboolean
grow (DgCostTable *table)
{
  const guint32 capacity = MAX (table->capacity * 2, 16);
  if (!resize_words (&table->items, (gsize) capacity * table->item_words) ||
      !resize_costs (table, capacity, table->width) ||
      (table->key_words > 0 && (!resize_words (&table->next, capacity) ||
                                !resize_words (&table->chains, count_chains (capacity)))) ||
      (!table->indexes_all && !resize_words (&table->older, capacity)))
    return FALSE;
  table->capacity = capacity;
  return TRUE;
}

gboolean
dg_cost_table_make_room (DgCostTable *table)
{
  if (G_UNLIKELY (dg_cost_table_is_full (table) ||
                  (table->size == table->capacity && !grow (table))))
    return FALSE;
  if (G_UNLIKELY (table->n_indexed == table->most_indexed && table->key_words > 0))
    build_index (table, table->n_indexed);
  return TRUE;
}

gboolean
dg_cost_table_set_width (DgCostTable *table, guint32 width)
{
  const gsize old_width = table->width;
  if (width > old_width)
    {
      if (!resize_costs (table, table->capacity, width))
        return FALSE;
      for (gsize row = table->size; row-- > 0;)
        {
          DgCost *costs = table->costs + row * width;
          memmove (costs, table->costs + row * old_width, old_width * sizeof (DgCost));
          memset (costs + old_width, 0, (width - old_width) * sizeof (DgCost));
        }
    }
  for (gsize row = 0; width < old_width && row < table->size; row++)
    memmove (table->costs + row * width, table->costs + row * old_width, width * sizeof (DgCost));
  table->width = width;
  return TRUE;
}

gpointer
dg_cost_table_steal (DgCostTable *table, DgCost **costs, guint32 *size)
{
  *size = table->size;
  *costs = g_renew (DgCost, g_steal_pointer (&table->costs), (gsize) *size * table->width + 1);
  gpointer items =
      g_renew (guint32, g_steal_pointer (&table->items), ((gsize) *size + 1) * table->item_words);
  dg_cost_table_clear (table);
  return items;
}
