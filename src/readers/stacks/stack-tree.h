/* The distinct stacks of one part, as a tree. Unlike a profile's frames, it tells lines apart. */
#pragma once

#include "readers/sampled/sample-tally.h"

/* The empty stack, which is no child of any node. */
#define DG_EMPTY_STACK 0U
#define DG_FRAMES_AT_ONCE 32U

typedef struct
{
  DgId node;
  guint32 depth;
} DgStack;

typedef struct
{
  /* Comes before the node. */
  DgId parent;
  DgSampleFrame place;
  /* Of the whole stack. */
  guint32 hash;
  /* The owner's; DG_NO_ID in a new node. */
  DgId charge;
} DgStackNode;

typedef struct
{
  /* Of DgStackNode. */
  GArray *nodes;
  guint32 most_nodes;
  /*< private >*/
  guint64 seed;
  /* A power of two of them, each 0 or a hash above a node. */
  guint64 *slots;
  gsize n_slots;
} DgStackTree;

void dg_stack_tree_init (DgStackTree *tree, guint32 most_nodes);
void dg_stack_tree_clear (DgStackTree *tree);
/* Puts up to DG_FRAMES_AT_ONCE @frames, outermost first, on top of @stack. FALSE at the limit. */
gboolean dg_stack_tree_push (DgStackTree *tree, DgStack *stack, const DgSampleFrame *frames,
                             guint32 n);
/* Frees what only adding needs. */
void dg_stack_tree_close (DgStackTree *tree);

static inline DgStackNode *
dg_stack_tree_get (const DgStackTree *tree, DgId node)
{
  return &g_array_index (tree->nodes, DgStackNode, node);
}
