#include "readers/callgrind/block-queue.h"

#include "model/helper-thread.h"

/* Beyond this the parser itself is the limit. */
#define MOST_HELPERS 3U
#define N_SLOTS 8U

typedef struct
{
  DgQueuedBlock block;
  GError *error;
  gboolean is_ready;
} Slot;

struct DgBlockQueue
{
  DgLineReader lines;
  gint *idle_cores;
  DgHelper *helpers[MOST_HELPERS];
  guint n_helpers;

  /* Guards the rest. A slot is its filler's until it is ready, and then the parser's. */
  GMutex lock;
  GCond changed;
  Slot slots[N_SLOTS];
  guint64 n_claimed;
  guint64 n_delivered;
  gboolean is_reading;
  gboolean has_ended;
  DgCostColumns columns;
  gboolean wants_scans;
};

/* The block delivered last is still in use. */
static gboolean
can_claim (const DgBlockQueue *queue)
{
  return !queue->is_reading && !queue->has_ended &&
         queue->n_claimed - queue->n_delivered < N_SLOTS - 1;
}

/* Called with the lock, which it lets go of while it works. One thread reads at a time. */
static void
fill_next_slot (DgBlockQueue *queue)
{
  Slot *slot = &queue->slots[queue->n_claimed++ % N_SLOTS];
  DgQueuedBlock *block = &slot->block;
  queue->is_reading = TRUE;
  g_mutex_unlock (&queue->lock);
  dg_line_reader_read_block (&queue->lines, &block->text, &slot->error);

  g_mutex_lock (&queue->lock);
  queue->is_reading = FALSE;
  queue->has_ended |= block->text.length == 0;
  block->columns = queue->columns;
  block->is_scanned = queue->wants_scans && block->text.length <= DG_SCAN_MOST_BYTES;
  g_cond_broadcast (&queue->changed);
  g_mutex_unlock (&queue->lock);
  if (block->is_scanned)
    dg_scan_fill (&block->scan, block->text.text, block->text.length, &block->columns);

  g_mutex_lock (&queue->lock);
  slot->is_ready = TRUE;
  g_cond_broadcast (&queue->changed);
}

static void
help (gpointer data)
{
  DgBlockQueue *queue = data;
  g_mutex_lock (&queue->lock);
  while (!queue->has_ended)
    if (can_claim (queue))
      fill_next_slot (queue);
    else
      g_cond_wait (&queue->changed, &queue->lock);
  g_mutex_unlock (&queue->lock);
}

/* A core falls idle when the other side has been read. */
static void
take_idle_core (DgBlockQueue *queue)
{
  const gint n_idle = queue->idle_cores != NULL ? g_atomic_int_get (queue->idle_cores) : 0;
  if (n_idle <= 0 || queue->n_helpers == MOST_HELPERS ||
      !g_atomic_int_compare_and_exchange (queue->idle_cores, n_idle, n_idle - 1))
    return;
  queue->helpers[queue->n_helpers] = dg_helper_start (help, queue);
  queue->n_helpers += queue->helpers[queue->n_helpers] != NULL;
}

DgBlockQueue *
dg_block_queue_new (GInputStream *stream, GCancellable *cancellable, gint *idle_cores)
{
  DgBlockQueue *queue = g_new0 (DgBlockQueue, 1);
  queue->lines = (DgLineReader){ .stream = stream, .cancellable = cancellable };
  g_mutex_init (&queue->lock);
  g_cond_init (&queue->changed);
  queue->idle_cores = idle_cores;
  return queue;
}

void
dg_block_queue_free (DgBlockQueue *queue)
{
  g_mutex_lock (&queue->lock);
  queue->has_ended = TRUE;
  g_cond_broadcast (&queue->changed);
  g_mutex_unlock (&queue->lock);
  for (guint i = 0; i < queue->n_helpers; i++)
    {
      dg_helper_join (queue->helpers[i]);
      g_atomic_int_inc (queue->idle_cores);
    }

  for (guint i = 0; i < N_SLOTS; i++)
    {
      g_free (queue->slots[i].block.text.text);
      dg_scan_clear (&queue->slots[i].block.scan);
      g_clear_error (&queue->slots[i].error);
    }
  dg_line_reader_clear (&queue->lines);
  g_cond_clear (&queue->changed);
  g_mutex_clear (&queue->lock);
  g_free (queue);
}

DgQueuedBlock *
dg_block_queue_next (DgBlockQueue *queue, const DgCostColumns *columns, GError **error)
{
  take_idle_core (queue);
  /* Alone, it keeps to one slot, which stays in the processor's cache. */
  if (queue->n_helpers == 0)
    {
      DgQueuedBlock *block = &queue->slots[0].block;
      block->is_scanned = FALSE;
      return dg_line_reader_read_block (&queue->lines, &block->text, error) ? block : NULL;
    }

  g_mutex_lock (&queue->lock);
  queue->wants_scans = columns != NULL;
  if (columns != NULL)
    queue->columns = *columns;
  Slot *slot = &queue->slots[queue->n_delivered % N_SLOTS];
  while (!slot->is_ready)
    if (can_claim (queue))
      fill_next_slot (queue);
    else
      g_cond_wait (&queue->changed, &queue->lock);
  slot->is_ready = FALSE;
  queue->n_delivered++;
  g_cond_broadcast (&queue->changed);
  g_mutex_unlock (&queue->lock);

  if (slot->error == NULL)
    return &slot->block;
  g_propagate_error (error, g_steal_pointer (&slot->error));
  return NULL;
}
