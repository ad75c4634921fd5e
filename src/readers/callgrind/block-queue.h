/* Brings a file's blocks to the parser in order. Helper threads, if there are any, read, unpack and
 * scan the next ones meanwhile. */
#pragma once

#include "readers/callgrind/scanner.h"
#include "readers/input/line-reader.h"

typedef struct DgBlockQueue DgBlockQueue;

typedef struct
{
  DgTextBlock text;
  /* Whether @scan is of this text, made for @columns. */
  gboolean is_scanned;
  DgCostColumns columns;
  DgScan scan;
} DgQueuedBlock;

/* @idle_cores is as in DgReadOptions. It must be NULL for a pipe: nothing could wake a helper that
 * waits for one. */
DgBlockQueue *dg_block_queue_new (GInputStream *stream, GCancellable *cancellable,
                                  gint *idle_cores);
void dg_block_queue_free (DgBlockQueue *queue);

/* The caller's until the next call. Its text is empty at the end; NULL is an error.
 * Later blocks are scanned for @columns, or not at all if that is NULL. */
DgQueuedBlock *dg_block_queue_next (DgBlockQueue *queue, const DgCostColumns *columns,
                                    GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgBlockQueue, dg_block_queue_free)
