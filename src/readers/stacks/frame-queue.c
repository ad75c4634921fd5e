#include "readers/stacks/frame-queue.h"

#include "model/helper-thread.h"

#define BATCH_BYTES ((gsize) 2 << 20)

/* After it come the costs, the samples if it has them, and the symbols. */
typedef struct
{
  guint32 n_shared;
  guint32 n_more : 31;
  guint32 has_samples : 1;
  DgCost costs[];
} Entry;

typedef struct
{
  char *bytes;
  gsize length;
  gsize capacity;
} Batch;

struct DgFrameQueue
{
  Batch filling;
  DgHelper *helper;
  guint32 n_events;
  /* The rest is the helper's, and kept off the reader's line of the cache. */
  char gap[64];
  Batch emptying;
  DgFrameTree *tree;
  /* Of DgId: the frames of the last stack by depth, from DG_NO_ID. */
  GArray *path;
};

DgFrameQueue *
dg_frame_queue_new (DgFrameTree *tree, guint32 n_events)
{
  DgFrameQueue *queue = g_new (DgFrameQueue, 1);
  *queue = (DgFrameQueue){ .n_events = n_events,
                           .tree = tree,
                           .path = g_array_new (FALSE, FALSE, sizeof (DgId)) };
  g_array_append_vals (queue->path, &(DgId){ DG_NO_ID }, 1);
  return queue;
}

static DgId *
get_symbols (Entry *entry, gsize n_events)
{
  return (DgId *) (entry->costs + (n_events << entry->has_samples));
}

static gsize
get_size (const Entry *entry, gsize n_events)
{
  return sizeof (Entry) +
         ((n_events << entry->has_samples) + ((gsize) entry->n_more + 1) / 2) * sizeof (DgCost);
}

static void
empty_batch (gpointer data)
{
  const DgFrameQueue *queue = data;
  const guint32 n_events = queue->n_events;
  for (gsize at = 0; at < queue->emptying.length;)
    {
      Entry *entry = (gpointer) (queue->emptying.bytes + at);
      const guint32 depth = entry->n_shared + entry->n_more;
      if (depth >= queue->path->len)
        g_array_set_size (queue->path, depth + 1);
      DgId *frame = &g_array_index (queue->path, DgId, entry->n_shared);
      const DgId *symbols = get_symbols (entry, n_events);
      for (guint32 i = 0; i < entry->n_more; i++, frame++)
        frame[1] = dg_frame_tree_add (queue->tree, *frame, symbols[i]);
      dg_frame_tree_add_costs (queue->tree, *frame, 0, n_events, entry->costs,
                               entry->has_samples ? entry->costs + n_events : NULL);
      at += get_size (entry, n_events);
    }
}

static void
swap_batches (DgFrameQueue *queue, gboolean is_last)
{
  dg_helper_join (queue->helper);
  const Batch spare = { queue->emptying.bytes, 0, queue->emptying.capacity };
  queue->emptying = queue->filling;
  queue->filling = spare;
  queue->helper = is_last ? NULL : dg_helper_start (empty_batch, queue);
  if (queue->helper == NULL)
    empty_batch (queue);
}

void
dg_frame_queue_free (DgFrameQueue *queue)
{
  swap_batches (queue, TRUE);
  g_free (queue->filling.bytes);
  g_free (queue->emptying.bytes);
  g_array_unref (queue->path);
  g_free (queue);
}

DgId *
dg_frame_queue_add (DgFrameQueue *queue, guint32 n_shared, guint32 n_more, const DgCost *costs,
                    const gint64 *n_samples)
{
  if (queue->filling.length >= BATCH_BYTES)
    swap_batches (queue, FALSE);
  const Entry head = { n_shared, n_more, n_samples != NULL };
  Batch *batch = &queue->filling;
  const gsize start = batch->length;
  batch->length += get_size (&head, queue->n_events);
  if (batch->length > batch->capacity)
    {
      batch->capacity = 2 * batch->length;
      batch->bytes = g_realloc (batch->bytes, batch->capacity);
    }
  Entry *entry = (gpointer) (batch->bytes + start);
  *entry = head;
  memcpy (entry->costs, costs, queue->n_events * sizeof *costs);
  if (n_samples != NULL)
    memcpy (entry->costs + queue->n_events, n_samples, queue->n_events * sizeof *costs);
  return get_symbols (entry, queue->n_events);
}
