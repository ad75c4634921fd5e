/* Most of the time that a large table takes goes into faults and into finding its pages, unless
 * the pages are huge. */
#pragma once

#include <glib.h>
#include <malloc.h>
#include <string.h>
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

/* For arrays of which most will be used. Fresh pages that are read before they are written, as sums
 * are, would fault twice, so the zeroes are written. */
static inline gpointer
dg_dense_malloc0 (gsize n, gsize size)
{
  return memset (dg_use_huge_pages (g_malloc_n (MAX (n, 1), size)), 0, n * size);
}

#define dg_dense_new(type, n) ((type *) dg_use_huge_pages (g_new (type, n)))
#define dg_dense_new0(type, n) ((type *) dg_dense_malloc0 (n, sizeof (type)))
