/* Memory for a hash table. */
#pragma once

#include <glib.h>
#include <sys/mman.h>

/* Zeroed; free it with g_free(). A large table is read all over, and most of a look-up's time goes
 * into finding the page, unless the pages are huge. */
static inline gpointer
dg_slots_new (gsize n_slots, gsize slot_size)
{
  char *slots = g_malloc0_n (n_slots, slot_size);
#ifdef MADV_HUGEPAGE
  const gsize huge_page = (gsize) 2 << 20;
  const gsize skipped = -(guintptr) slots % huge_page;
  if (n_slots * slot_size >= skipped + huge_page)
    madvise (slots + skipped, (n_slots * slot_size - skipped) / huge_page * huge_page,
             MADV_HUGEPAGE);
#endif
  return slots;
}
