/* Puts stacks into a tree of frames on another thread, a batch at a time. Finding a frame mostly
 * waits for memory, and the reader has no need of the result. */
#pragma once

#include "model/frame-tree.h"

typedef struct DgFrameQueue DgFrameQueue;

/* Nothing else may use @tree until the queue is freed. */
DgFrameQueue *dg_frame_queue_new (DgFrameTree *tree, guint32 n_events);
/* Waits until all is in the tree. */
void dg_frame_queue_free (DgFrameQueue *queue);

/* The next stack is the outermost @n_shared frames of the last, and then @n_more symbols. Returns
 * the room for those. The costs are as for dg_frame_tree_add_costs(), for all events. */
DgId *dg_frame_queue_add (DgFrameQueue *queue, guint32 n_shared, guint32 n_more,
                          const DgCost *costs, const gint64 *n_samples);
