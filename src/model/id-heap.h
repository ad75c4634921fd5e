/* A priority queue of ids: the heaviest comes first, and of equals the lowest id. A zeroed struct
 * is empty. */
#pragma once

#include "model/basics.h"

typedef struct
{
  double weight;
  DgId id;
} DgWeightedId;

typedef struct
{
  DgWeightedId *items;
  gsize size;
  gsize capacity;
} DgIdHeap;

void dg_id_heap_push (DgIdHeap *heap, DgId id, double weight);
/* FALSE when it is empty. */
gboolean dg_id_heap_pop (DgIdHeap *heap, DgWeightedId *top);
void dg_id_heap_clear (DgIdHeap *heap);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgIdHeap, dg_id_heap_clear)
