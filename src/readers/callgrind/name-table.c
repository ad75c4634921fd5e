#include "readers/callgrind/name-table.h"

#include <string.h>

#include "model/profile-limits.h"

#define MOST_PAGES 16384U

static DgNameEntry *
new_undefined (gsize count)
{
  return memset (g_new (DgNameEntry, count), 0xff, count * sizeof (DgNameEntry));
}

static DgNameEntry *
get_large (DgNameTable *table, guint64 number)
{
  if (table->large == NULL)
    table->large = g_ptr_array_new_with_free_func (g_free);
  if (table->large->len >= DG_MAX_NAMES)
    return NULL;
  const DgId index = dg_id_map_add (&table->index_of_large, number, table->large->len);
  if (index == table->large->len)
    g_ptr_array_add (table->large, new_undefined (1));
  return g_ptr_array_index (table->large, index);
}

DgNameEntry *
dg_name_table_get (DgNameTable *table, guint64 number)
{
  const guint64 page = number / DG_NAME_PAGE_SIZE;
  if (G_UNLIKELY (page >= MOST_PAGES))
    return get_large (table, number);
  if (G_UNLIKELY (page >= table->n_pages))
    {
      const gsize n_pages = MIN (2 * page + 16, MOST_PAGES);
      table->pages = g_renew (DgNameEntry *, table->pages, n_pages);
      while (table->n_pages < n_pages)
        table->pages[table->n_pages++] = NULL;
    }
  if (G_UNLIKELY (table->pages[page] == NULL))
    table->pages[page] = new_undefined (DG_NAME_PAGE_SIZE);
  return &table->pages[page][number % DG_NAME_PAGE_SIZE];
}

void
dg_name_table_clear (DgNameTable *table)
{
  for (gsize page = 0; page < table->n_pages; page++)
    g_free (table->pages[page]);
  g_free (table->pages);
  dg_id_map_clear (&table->index_of_large);
  g_clear_pointer (&table->large, g_ptr_array_unref);
  *table = (DgNameTable){ 0 };
}
