#include "model/id-heap.h"

static gboolean
precedes (DgWeightedId a, DgWeightedId b)
{
  return a.weight > b.weight || (a.weight == b.weight && a.id < b.id);
}

void
dg_id_heap_push (DgIdHeap *heap, DgId id, double weight)
{
  if (heap->size == heap->capacity)
    {
      heap->capacity = MAX (64, 2 * heap->capacity);
      heap->items = g_renew (DgWeightedId, heap->items, heap->capacity);
    }
  const DgWeightedId item = { weight, id };
  gsize hole = heap->size++;
  for (; hole > 0 && precedes (item, heap->items[(hole - 1) / 2]); hole = (hole - 1) / 2)
    heap->items[hole] = heap->items[(hole - 1) / 2];
  heap->items[hole] = item;
}

gboolean
dg_id_heap_pop (DgIdHeap *heap, DgWeightedId *top)
{
  if (heap->size == 0)
    return FALSE;
  *top = heap->items[0];
  const DgWeightedId last = heap->items[--heap->size];
  gsize hole = 0;
  for (gsize child = 1; child < heap->size; child = 2 * hole + 1)
    {
      if (child + 1 < heap->size && precedes (heap->items[child + 1], heap->items[child]))
        child++;
      if (!precedes (heap->items[child], last))
        break;
      heap->items[hole] = heap->items[child];
      hole = child;
    }
  heap->items[hole] = last;
  return TRUE;
}

void
dg_id_heap_clear (DgIdHeap *heap)
{
  g_free (heap->items);
  *heap = (DgIdHeap){ 0 };
}
