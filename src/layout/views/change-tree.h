/* The hierarchy behind a treemap or a flame graph. Node 0 is the root, and a parent comes before
 * its children. Strings belong to the comparison. */
#pragma once

#include "analysis/trees/call-tree.h"

typedef enum
{
  DG_NODE_ROOT,
  DG_NODE_OBJECT,
  DG_NODE_FILE,
  DG_NODE_CLASS,
  DG_NODE_FUNCTION,
  DG_NODE_START_UP,
} DgNodeKind;

typedef enum
{
  DG_LAYER_MAIN,
  /* In a flame graph: the stacks that have no width, because they ran on the other side only. */
  DG_LAYER_ABSENT,
} DgLayer;

#define DG_N_LAYERS 2

typedef struct
{
  DgId parent;
  /* DG_NO_ID unless it is a function. */
  DgId row;
  DgNodeKind kind;
  /* A function's or class's name, or a path. "" is unknown. */
  const char *name;
  DgChange change;
  gboolean is_estimate;
  /* How many levels with any weight are below it, once the tree is finished. */
  guint32 height;
  /* Its area or width. Never negative, and no less than its children's together. */
  double weights[DG_N_LAYERS];
} DgTreeNode;

typedef struct
{
  GArray *nodes;
  /* Heaviest first, and only those with weight. */
  DgIdGroups children[DG_N_LAYERS];
} DgChangeTree;

/* Has a root without cost. Add nodes, then finish it. */
DgChangeTree *dg_change_tree_new (void);
void dg_change_tree_free (DgChangeTree *tree);
DgId dg_change_tree_add (DgChangeTree *tree, DgId parent, DgNodeKind kind, const char *name,
                         DgId row);
void dg_change_tree_finish (DgChangeTree *tree);

/* The heaviest node of @row, or DG_NO_ID. */
DgId dg_change_tree_find_row (const DgChangeTree *tree, DgId row);
/* The deepest node that has the same names above it as @node has in @old. */
DgId dg_change_tree_follow (const DgChangeTree *tree, const DgChangeTree *old, DgId node);

static inline DgTreeNode *
dg_change_tree_get (const DgChangeTree *tree, DgId node)
{
  return &g_array_index (tree->nodes, DgTreeNode, node);
}

static inline DgIdList
dg_change_tree_get_children (const DgChangeTree *tree, DgId node, DgLayer layer)
{
  return dg_id_groups_get (&tree->children[layer], node);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgChangeTree, dg_change_tree_free)
