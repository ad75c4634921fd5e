#include "analysis/trees/call-tree.h"

#include <math.h>

#include "analysis/matching/code-role.h"
#include "analysis/trees/call-lists.h"
#include "analysis/trees/start-up.h"
#include "model/id-heap.h"

#define MOST_LISTED_NODES 200000U
/* Of the whole tree. */
#define MIN_SHARE 2e-5
/* The largest change is followed while one branch has this much of it. */
#define LEAST_LEADING_SHARE 0.25
/* Where nothing changed, costs decide. */
#define COST_WEIGHT 1e-4
#define MOST_TIMES_MEASURED 2
#define STEPS_PER_NODE 20U
/* Without stacks, the ways through inlined functions can be exponential too. */
#define MAX_INLINED_PARTS 256U

/* One of the parts of a node, where those are on real stacks. */
typedef struct
{
  DgPortion part;
  DgId previous;
} Link;

struct DgCallTree
{
  const DgDeltas *deltas;
  DgTreeKind kind;
  DgId focus;
  /* It keeps the start-up frames, and the functions that one side inlined. */
  gboolean has_every_frame;
  /* Per row, or NULL where the start-up code is not set apart. */
  guint8 *start_up;
  GArray *nodes;

  /* Either the real stacks, with the children of each and the parts of the nodes, or the shares. */
  GArray *stacks;
  DgIdGroups below;
  GArray *links;
  DgCallShares *shares;

  /* Per row: its newest node, and whether it is above the node that is being expanded. */
  DgId *node_of_row;
  guint8 *is_on_path;
  /* The steps taken so far. */
  gsize work;
};

static DgCallNode *
node_at (const DgCallTree *tree, DgId node)
{
  return &g_array_index (tree->nodes, DgCallNode, node);
}

/* Adds @part to the child of @parent that has its row, which is made if need be. A parent has to
 * get all its children before another gets any. */
static DgCallNode *
add_part (DgCallTree *tree, DgId parent, const DgPortion *part)
{
  DgId *id =
      &tree->node_of_row[part->row != DG_NO_ID ? part->row : tree->deltas->comparison->n_rows];
  const gboolean is_new = node_at (tree, *id)->parent != parent;
  if (is_new)
    {
      const DgCallNode blank = { .parent = parent,
                                 .depth = node_at (tree, parent)->depth + 1,
                                 .cost = { .row = part->row, .source = part->source },
                                 .first_child = DG_NO_ID,
                                 .last_part = DG_NO_ID };
      *id = tree->nodes->len;
      g_array_append_val (tree->nodes, blank);
    }
  DgCallNode *node = node_at (tree, *id);
  dg_portion_add (&node->cost, part);
  if (!is_new || tree->stacks != NULL)
    node->cost.source = DG_NO_ID;
  if (tree->stacks != NULL && part->source != DG_NO_ID)
    {
      g_array_append_vals (tree->links, &(Link){ *part, node->last_part }, 1);
      node->last_part = tree->links->len - 1;
    }
  return node;
}

/* Appends what @part divides into to @parts, and returns its self cost. */
static DgPortion
split (const DgCallTree *tree, DgPortion part, GArray *parts)
{
  const gboolean goes_up = dg_tree_kind_goes_up (tree->kind);
  if (tree->stacks == NULL && !goes_up)
    return dg_call_shares_split_down (tree->shares, &part, tree->is_on_path, parts);
  if (tree->stacks == NULL)
    dg_call_shares_split_up (tree->shares, &part, tree->is_on_path, parts);
  else if (!goes_up)
    {
      const DgIdList below = dg_id_groups_get (&tree->below, part.source);
      for (guint32 i = 0; i < below.n; i++)
        {
          const DgPortion callee = dg_portion_of_stack (tree->stacks, below.ids[i], DG_INCLUSIVE);
          g_array_append_val (parts, callee);
        }
      return dg_portion_of_stack (tree->stacks, part.source, DG_SELF);
    }
  else if ((part.source = dg_stacks_get (tree->stacks, part.source)->parent) != DG_NO_ID)
    {
      part.row = dg_stacks_get (tree->stacks, part.source)->row;
      g_array_append_val (parts, part);
    }
  return (DgPortion){ 0 };
}

/* Only a function on a cycle can lead back to one that is above it. */
static void
mark_path (DgCallTree *tree, DgId id, gboolean is_on_path)
{
  const DgComparisonSide *sides = tree->deltas->comparison->sides;
  const DgId row = node_at (tree, id)->cost.row;
  if (tree->stacks != NULL || tree->has_every_frame ||
      (sides[DG_BEFORE].cycle_of_row[row] == DG_NO_ID &&
       sides[DG_AFTER].cycle_of_row[row] == DG_NO_ID))
    return;
  for (const DgCallNode *node = node_at (tree, id); node->cost.row != DG_NO_ID;
       node = node_at (tree, node->parent), tree->work++)
    tree->is_on_path[node->cost.row] = (guint8) is_on_path;
}

/* A node holds a part of its function's samples, and their error goes with the square root. */
static gboolean
is_noise (const DgCallTree *tree, const DgPortion *portion, DgId row, DgMetric metric)
{
  const DgDeltas *deltas = tree->deltas;
  const DgChange change = { { portion->costs[DG_BEFORE], portion->costs[DG_AFTER] }, 0 };
  const DgChange whole =
      row == DG_NO_ID ? dg_change_of_total (deltas) : dg_change_of_row (deltas, row, metric);
  const DgCost margin = row == DG_NO_ID ? dg_deltas_get_total_margin (deltas)
                                        : dg_deltas_get_margin (deltas, row, metric);
  const double part = dg_change_get_extent (change) / fmax (dg_change_get_extent (whole), 1);
  return deltas->noise != NULL &&
         fabs ((double) dg_change_get_delta (change)) <= (double) margin * sqrt (fmin (part, 1));
}

static void
add_children (DgCallTree *tree, DgId id)
{
  const DgCallNode node = *node_at (tree, id);
  const DgRow *rows = tree->deltas->comparison->rows;
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (DgPortion));
  if (tree->stacks == NULL)
    g_array_append_val (parts, node.cost);
  for (DgId link = node.last_part; link != DG_NO_ID;
       link = g_array_index (tree->links, Link, link).previous)
    g_array_append_val (parts, g_array_index (tree->links, Link, link).part);

  const guint n_own = parts->len;
  guint n_direct = 0, n_inlined = 0;
  const gboolean has_all_calls = (node.depth == 1 && tree->kind == DG_TREE_BOTTOM_UP) ||
                                 (dg_portion_is_whole (&node.cost, tree->deltas, DG_BEFORE) &&
                                  dg_portion_is_whole (&node.cost, tree->deltas, DG_AFTER));
  mark_path (tree, id, TRUE);
  for (guint i = 0; i < parts->len; i++, tree->work++)
    {
      const DgPortion part = g_array_index (parts, DgPortion, i);
      if (dg_portion_is_empty (&part))
        continue;
      if (i < n_own || (rows[part.row].inlined_into != DG_NO_ID && !tree->has_every_frame &&
                        (tree->stacks != NULL || n_inlined++ < MAX_INLINED_PARTS)))
        {
          const DgPortion self = split (tree, part, parts);
          dg_portion_add (&node_at (tree, id)->self, &self);
          n_direct = i < n_own ? parts->len : n_direct;
          continue;
        }
      DgCallNode *child = add_part (tree, id, &part);
      child->has_all_calls = has_all_calls && i < n_direct && child->cost.source != DG_NO_ID;
    }
  mark_path (tree, id, FALSE);
  node_at (tree, id)->self_is_noise =
      is_noise (tree, &node_at (tree, id)->self, node.cost.row, DG_SELF);
}

/* What goes under the root, or with @of_start_up under the node of the start-up code. */
static void
add_top (DgCallTree *tree, DgId parent, gboolean of_start_up)
{
  const DgDeltas *deltas = tree->deltas;
  const gboolean goes_up = dg_tree_kind_goes_up (tree->kind);
  const DgMetric metric = goes_up && tree->focus == DG_NO_ID ? DG_SELF : DG_INCLUSIVE;
  const guint32 n = tree->stacks != NULL ? tree->stacks->len : deltas->comparison->n_rows;
  /* Per stack: the focus is on it. */
  g_autofree guint8 *has_focus = g_new0 (guint8, (gsize) n + 1);
  DgPortion start_up = { .row = DG_NO_ID, .source = DG_NO_ID };

  for (DgId id = 0; id < n; id++)
    {
      const DgId above = tree->stacks != NULL ? dg_stacks_get (tree->stacks, id)->parent : DG_NO_ID;
      const gboolean from_roots = !goes_up && tree->focus == DG_NO_ID;
      const DgPortion part = tree->stacks != NULL ? dg_portion_of_stack (tree->stacks, id, metric)
                             : from_roots         ? dg_call_shares_get_root (tree->shares, id)
                                                  : dg_portion_of_row (deltas, id, metric);
      const gboolean is_nested = above != DG_NO_ID && (from_roots || has_focus[above]);
      has_focus[id] = is_nested || part.row == tree->focus;
      if (is_nested || dg_portion_is_empty (&part) ||
          (tree->focus != DG_NO_ID && part.row != tree->focus))
        continue;
      const gboolean is_start_up =
          from_roots && tree->start_up != NULL &&
          (tree->start_up[part.row] || deltas->comparison->roles[part.row] == DG_ROLE_LOADER);
      if (is_start_up == of_start_up)
        add_part (tree, parent, &part);
      else if (is_start_up)
        dg_portion_add (&start_up, &part);
    }
  if (!dg_portion_is_empty (&start_up))
    add_part (tree, parent, &start_up);
}

static void
add_list (DgCallTree *tree)
{
  const gboolean goes_up = dg_tree_kind_goes_up (tree->kind);
  g_autoptr (GArray) list =
      tree->stacks != NULL
          ? dg_call_list_from_stacks (tree->deltas, tree->stacks, tree->focus, goes_up)
          : dg_call_list_from_shares (tree->deltas, tree->shares, tree->focus, goes_up);
  for (guint i = 0; i < list->len; i++)
    {
      const DgRelative *relative = &g_array_index (list, DgRelative, i);
      DgCallNode *node = add_part (tree, DG_ROOT_NODE, &relative->cost);
      dg_portion_add (&node->self, &relative->self);
      node->self_is_noise = is_noise (tree, &node->self, node->cost.row, DG_SELF);
      node->is_unmeasured =
          dg_portion_is_empty (&node->cost) && dg_portion_is_estimate (&node->cost);
    }
}

/* Dividing in proportion invents changes where one caller's work grows. Only those count that go
 * the way of the call's measured change and not far beyond, under a node that changed itself. */
static void
judge (const DgCallTree *tree, DgCallNode *node)
{
  const DgPortion *cost = &node->cost;
  const DgId row = node->depth == 0 ? tree->focus : cost->row;
  const gboolean is_self =
      node->depth == 1 && tree->kind == DG_TREE_BOTTOM_UP && tree->focus == DG_NO_ID;
  node->is_row = is_self ||
                 (cost->row != DG_NO_ID && !dg_tree_kind_goes_up (tree->kind) &&
                  dg_portion_is_whole (cost, tree->deltas, DG_BEFORE) &&
                  dg_portion_is_whole (cost, tree->deltas, DG_AFTER)) ||
                 (node->depth == 1 && row == tree->focus && row != DG_NO_ID);
  node->is_noise = is_noise (tree, cost, row, is_self ? DG_SELF : DG_INCLUSIVE);
  node->signal = node->is_noise ? 0 : dg_change_get_delta (dg_call_node_get_change (node));
  if (row == DG_NO_ID || cost->costs[DG_BEFORE] == 0 || cost->costs[DG_AFTER] == 0 ||
      !dg_portion_is_estimate (cost))
    return;
  const DgCost measured = cost->source != DG_NO_ID
                              ? dg_deltas_get_call_delta (tree->deltas, cost->source)
                              : dg_deltas_get_delta (tree->deltas, row, DG_INCLUSIVE);
  const gboolean has_calm_parent = node->depth > 1 && node_at (tree, node->parent)->signal == 0;
  if (has_calm_parent || measured == 0 || (measured > 0) != (node->signal > 0) ||
      ABS (node->signal) / MOST_TIMES_MEASURED > ABS (measured))
    node->signal = 0;
}

DgNodeRange
dg_call_tree_expand (DgCallTree *tree, DgId id)
{
  const DgCallNode old = *node_at (tree, id);
  const DgId first = tree->nodes->len;
  if (old.first_child != DG_NO_ID)
    return (DgNodeRange){ old.first_child, old.first_child + old.n_children };

  if (dg_tree_kind_is_list (tree->kind))
    {
      if (id == DG_ROOT_NODE && tree->focus != DG_NO_ID)
        add_list (tree);
    }
  else if (old.cost.row == DG_NO_ID)
    add_top (tree, id, id != DG_ROOT_NODE);
  else
    add_children (tree, id);

  for (DgId child = first; child < tree->nodes->len; child++)
    judge (tree, node_at (tree, child));
  node_at (tree, id)->first_child = first;
  node_at (tree, id)->n_children = tree->nodes->len - first;
  return (DgNodeRange){ first, tree->nodes->len };
}

static double
get_extent (const DgCallTree *tree, DgId node)
{
  return dg_change_get_extent (dg_call_node_get_change (node_at (tree, node)));
}

void
dg_call_tree_grow (DgCallTree *tree, guint32 n_spare)
{
  const DgComparison *comparison = tree->deltas->comparison;
  const gsize n_stacks = tree->stacks != NULL ? tree->stacks->len : 0;
  const gsize max_nodes = (gsize) n_spare + comparison->n_rows + n_stacks;
  const gsize max_work = comparison->n_calls + STEPS_PER_NODE * max_nodes;
  /* Real stacks from the top down are only as many as the profile holds. */
  const double thinnest = n_stacks > 0 && tree->kind == DG_TREE_TOP_DOWN
                              ? 0
                              : MIN_SHARE * get_extent (tree, DG_ROOT_NODE);
  g_auto (DgIdHeap) open = { 0 };
  DgWeightedId top = { .id = DG_ROOT_NODE };
  do
    {
      const DgNodeRange children = dg_call_tree_expand (tree, top.id);
      for (DgId child = children.first; child < children.end; child++)
        if (get_extent (tree, child) > thinnest)
          dg_id_heap_push (&open, child, get_extent (tree, child));
    }
  while (tree->nodes->len < max_nodes && tree->work < max_work && dg_id_heap_pop (&open, &top));
}

double
dg_call_tree_weigh (const DgCallTree *tree, DgId id)
{
  const DgChange change = dg_call_node_get_change (dg_call_tree_get (tree, id));
  return fabs ((double) change.signal) + COST_WEIGHT * dg_change_get_extent (change);
}

DgId
dg_call_tree_find_leading (DgCallTree *tree, DgId parent, gboolean takes_any)
{
  const DgNodeRange children = dg_call_tree_expand (tree, parent);
  const double direction = (double) dg_call_tree_get (tree, parent)->signal;
  double most = takes_any || node_at (tree, parent)->depth <= 1
                    ? 0
                    : LEAST_LEADING_SHARE * dg_call_tree_weigh (tree, parent);
  DgId best = DG_NO_ID;
  for (DgId child = children.first; child < children.end; child++)
    /* The start-up code, which has no row, leads only by a change. */
    if (dg_call_tree_weigh (tree, child) > most &&
        (node_at (tree, child)->cost.row != DG_NO_ID || node_at (tree, child)->signal != 0) &&
        direction * (double) dg_call_tree_get (tree, child)->signal >= 0)
      {
        best = child;
        most = dg_call_tree_weigh (tree, child);
      }
  return best;
}

/* Makes a root of each stack with which the program starts. */
static void
cut_start_up (DgCallTree *tree)
{
  g_autofree guint8 *is_in_start_up = g_new0 (guint8, (gsize) tree->stacks->len + 1);
  for (DgId id = 0; id < tree->stacks->len; id++)
    {
      DgStackNode *stack = dg_stacks_get (tree->stacks, id);
      const gboolean is_early = stack->parent == DG_NO_ID || is_in_start_up[stack->parent];
      is_in_start_up[id] = is_early && tree->start_up[stack->row];
      if (is_early && stack->parent != DG_NO_ID &&
          dg_start_up_ends (tree->start_up, tree->deltas,
                            dg_stacks_get (tree->stacks, stack->parent)->row, stack->row))
        stack->parent = DG_NO_ID;
    }
  if (tree->focus == DG_NO_ID)
    dg_stacks_add_up (tree->stacks);
}

static DgCallTree *
tree_new (const DgDeltas *deltas, DgTreeKind kind, DgId focus, gboolean has_every_frame)
{
  const gsize n_rows = deltas->comparison->n_rows;
  DgCallTree *tree = g_new (DgCallTree, 1);
  *tree = (DgCallTree){ .deltas = deltas,
                        .kind = kind,
                        .focus = focus,
                        .has_every_frame = has_every_frame,
                        .nodes = g_array_new (FALSE, FALSE, sizeof (DgCallNode)),
                        .links = g_array_new (FALSE, FALSE, sizeof (Link)),
                        .node_of_row = g_new0 (DgId, n_rows + 1),
                        .is_on_path = g_new0 (guint8, n_rows + 1) };
  if (!has_every_frame &&
      (dg_tree_kind_goes_up (kind) || (kind == DG_TREE_TOP_DOWN && focus == DG_NO_ID)))
    tree->start_up = dg_start_up_find (deltas);
  if (dg_comparison_has_stacks (deltas->comparison))
    {
      tree->stacks = dg_stacks_merge (deltas);
      if (tree->start_up != NULL)
        cut_start_up (tree);
      dg_id_groups_init (&tree->below, tree->stacks->len, &dg_stacks_get (tree->stacks, 0)->parent,
                         sizeof (DgStackNode), tree->stacks->len);
    }
  else
    tree->shares = dg_call_shares_new (deltas, tree->start_up, has_every_frame);

  DgCallNode root = {
    .parent = DG_NO_ID,
    .cost.costs = { deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total },
    .first_child = DG_NO_ID,
  };
  if (focus != DG_NO_ID)
    root.cost = dg_portion_of_row (deltas, focus, DG_INCLUSIVE);
  root.cost.row = root.cost.source = DG_NO_ID;
  judge (tree, &root);
  g_array_append_val (tree->nodes, root);
  return tree;
}

DgCallTree *
dg_call_tree_new (const DgDeltas *deltas, DgTreeKind kind, DgId focus)
{
  return tree_new (deltas, kind, focus, FALSE);
}

void
dg_call_tree_free (DgCallTree *tree)
{
  g_clear_pointer (&tree->stacks, g_array_unref);
  g_clear_pointer (&tree->shares, dg_call_shares_free);
  dg_id_groups_clear (&tree->below);
  g_array_unref (tree->links);
  g_array_unref (tree->nodes);
  g_free (tree->start_up);
  g_free (tree->node_of_row);
  g_free (tree->is_on_path);
  g_free (tree);
}

guint32
dg_call_tree_count_nodes (const DgCallTree *tree)
{
  return tree->nodes->len;
}

const DgCallNode *
dg_call_tree_get (const DgCallTree *tree, DgId node)
{
  return node_at (tree, node);
}

GArray *
dg_stacks_list (const DgDeltas *deltas)
{
  if (dg_comparison_has_stacks (deltas->comparison))
    return dg_stacks_merge (deltas);
  g_autoptr (DgCallTree) tree = tree_new (deltas, DG_TREE_TOP_DOWN, DG_NO_ID, TRUE);
  dg_call_tree_grow (tree, MOST_LISTED_NODES);

  const double thinnest = MIN_SHARE * get_extent (tree, DG_ROOT_NODE);
  GArray *stacks = g_array_new (FALSE, FALSE, sizeof (DgStackNode));
  g_autofree DgId *stack_of_node = g_new (DgId, tree->nodes->len);
  stack_of_node[DG_ROOT_NODE] = DG_NO_ID;
  for (DgId id = 1; id < tree->nodes->len; id++)
    {
      const DgCallNode *node = node_at (tree, id);
      DgStackNode stack = { .parent = stack_of_node[node->parent], .row = node->cost.row };
      if (node->depth > 1 && get_extent (tree, id) <= thinnest)
        continue;
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        {
          stack.costs[DG_SELF][side] = stack.costs[DG_INCLUSIVE][side] = node->cost.costs[side];
          if (stack.parent == DG_NO_ID)
            continue;
          DgCost *above = &dg_stacks_get (stacks, stack.parent)->costs[DG_SELF][side];
          *above = dg_cost_add (*above, -node->cost.costs[side]);
        }
      stack_of_node[id] = stacks->len;
      g_array_append_val (stacks, stack);
    }
  return stacks;
}

const char *
dg_tree_kind_get_id (DgTreeKind kind)
{
  static const char *const ids[] = { "top-down", "bottom-up", "callers", "callees" };
  return ids[kind];
}
