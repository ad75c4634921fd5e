/* Most of the time that a large table takes goes into faults and into finding its pages, unless
 * the pages are huge. */
#pragma once

#include <glib.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/* Below this, the unused part of the last huge page would matter. */
#define DG_LEAST_BYTES_FOR_HUGE_PAGES ((gsize) 4 << 20)

/* Returns @block, which is NULL or from g_malloc(). The advice covers every page of it, since the
 * kernel can only move a mapping that is in one piece. */
static inline gpointer
dg_use_huge_pages (gpointer block)
{
  const gsize size = malloc_usable_size (block);
  if (size >= DG_LEAST_BYTES_FOR_HUGE_PAGES)
    {
      const gsize offset = (guintptr) block % (gsize) sysconf (_SC_PAGESIZE);
      madvise ((char *) block - offset, offset + size, MADV_HUGEPAGE);
    }
  return block;
}

/* Gives back the whole pages among the first @size bytes of @block, which are of no more use. */
static inline void
dg_drop_pages (gpointer block, gsize size)
{
  const gsize page = (gsize) sysconf (_SC_PAGESIZE);
  const gsize skipped = -(guintptr) block % page;
  if (size > skipped)
    madvise ((char *) block + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

#define dg_huge_new0(type, n) ((type *) dg_use_huge_pages (g_new0 (type, n)))
