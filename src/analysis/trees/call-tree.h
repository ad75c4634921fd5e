/* The calls of a comparison as a tree, for the tables, the flame graph and exported stacks. It is
 * exact where the profiles hold stacks; otherwise each node says whether it is an estimate.
 * The number of paths can be exponential, so a node gets its children when they are asked for.
 *
 * Node 0 is the root, and a parent comes before its children. For one thread at a time. */
#pragma once

#include "analysis/change.h"
#include "analysis/trees/portion.h"

#define DG_ROOT_NODE 0U

typedef enum
{
  /* From where the program starts, or from the focus, to the callees. One node without a row holds
   * the start-up code. One frame that differs between the sides would make all below it look new,
   * so a function that one side inlined is part of its caller on both. */
  DG_TREE_TOP_DOWN,
  /* From each function's self cost, or from the focus's inclusive cost, to the callers. */
  DG_TREE_BOTTOM_UP,
  /* One level: each function that leads to the focus, or that runs under it, with the part of the
   * focus's inclusive cost that they have in common. */
  DG_TREE_ALL_CALLERS,
  DG_TREE_ALL_CALLEES,
} DgTreeKind;

typedef struct
{
  DgId parent;
  /* The root is at 0. */
  guint32 depth;
  DgPortion cost;
  /* Valid once it has its children, and only going down. */
  DgPortion self;
  gboolean self_is_noise;
  /* The delta, or 0 where that is noise or goes against the measured change of the call. */
  DgCost signal;
  gboolean is_noise;
  /* It stands for every call of cost.source, so their count is its own. */
  gboolean has_all_calls;
  /* It stands for every call of its function. */
  gboolean is_row;
  /* Only recursion connects it to the focus, and the profile does not tell at what cost. */
  gboolean is_unmeasured;
  /* Valid once it has them. */
  guint32 n_children;

  /*< private >*/
  DgId first_child;
  DgId last_part;
} DgCallNode;

typedef struct
{
  DgId first;
  DgId end;
} DgNodeRange;

typedef struct DgCallTree DgCallTree;

/* Borrows @deltas. @focus may be DG_NO_ID for the whole program, of which the lists are empty. */
DgCallTree *dg_call_tree_new (const DgDeltas *deltas, DgTreeKind kind, DgId focus);
void dg_call_tree_free (DgCallTree *tree);

guint32 dg_call_tree_count_nodes (const DgCallTree *tree);
/* Valid until the tree grows. */
const DgCallNode *dg_call_tree_get (const DgCallTree *tree, DgId node);
DgNodeRange dg_call_tree_expand (DgCallTree *tree, DgId id);
/* Expands the costliest nodes first, until the rest is too thin to see or the tree has @n_spare
 * nodes more than the profiles have functions and stacks. */
void dg_call_tree_grow (DgCallTree *tree, guint32 n_spare);
/* The size of its change or, where there is none, a little of its cost. */
double dg_call_tree_weigh (const DgCallTree *tree, DgId id);
/* The heaviest child that changed the way that @parent did, or DG_NO_ID. Below the first level it
 * has to hold much of that change, unless the caller @takes_any. */
DgId dg_call_tree_find_leading (DgCallTree *tree, DgId parent, gboolean takes_any);

/* All stacks, of DgStackNode, with every frame: the real ones, or else an estimate in which what is
 * too thin to see counts as self cost of its caller. */
GArray *dg_stacks_list (const DgDeltas *deltas);

/* As --tree and JSON have it. */
const char *dg_tree_kind_get_id (DgTreeKind kind);

static inline gboolean
dg_tree_kind_goes_up (DgTreeKind kind)
{
  return kind == DG_TREE_BOTTOM_UP || kind == DG_TREE_ALL_CALLERS;
}

static inline gboolean
dg_tree_kind_is_list (DgTreeKind kind)
{
  return kind >= DG_TREE_ALL_CALLERS;
}

static inline DgChange
dg_call_node_get_change (const DgCallNode *node)
{
  return (DgChange){ { node->cost.costs[DG_BEFORE], node->cost.costs[DG_AFTER] }, node->signal };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCallTree, dg_call_tree_free)
