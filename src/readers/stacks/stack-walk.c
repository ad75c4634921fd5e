#include "readers/stacks/stack-walk.h"

#include <glib/gi18n.h>

#include "model/cost-table.h"
#include "model/memo.h"
#include "model/profile-limits.h"
#include "readers/sampled/frame-names.h"
#include "readers/sampled/sample-filter.h"

#define NODE_KEY 5

/* A stack of the current part. Unlike the builder's frames, it tells lines apart. */
typedef struct
{
  DgId parent;
  DgSampleFrame place;
  /* The child that was entered last, or 0. Most nodes have no other. */
  DgId last_child;
  /* It, or once the part ends, any node below it. */
  gboolean is_charged;
} Node;

typedef struct
{
  DgId node;
  guint32 depth;
} Position;

struct DgStackWalk
{
  const DgReading *reading;
  DgProfileBuilder *builder;
  guint32 n_events;
  gboolean part_is_included;
  DgSampleFilter filter;
  gboolean is_full;
  gboolean has_overflowed;

  /* The costs of a Node are those of each event, and then its samples. */
  DgCostTable nodes;
  Position at;
  /* Of Position; and the entry that the next charge fills in, or NULL. */
  DgMemo spellings;
  Position *spelled;
};

/* A node on the way from a root, while the tree goes into the builder. */
typedef struct
{
  DgId node;
  DgId symbol;
  DgId frame;
  /* The depth of the next step further out with the same symbol, or 0. */
  guint32 outer_twin;
  guint32 n_children_done;
} Step;

static void
reset_nodes (DgStackWalk *walk)
{
  dg_cost_table_clear (&walk->nodes);
  dg_memo_clear (&walk->spellings);
  walk->spelled = NULL;
  dg_cost_table_init (&walk->nodes, sizeof (Node), NODE_KEY);
  dg_cost_table_set_width (&walk->nodes, 2 * walk->n_events);
  dg_stack_walk_return (walk, 0);
}

DgStackWalk *
dg_stack_walk_new (const DgReading *reading)
{
  DgStackWalk *walk = g_new0 (DgStackWalk, 1);
  walk->reading = reading;
  walk->builder = reading->builder;
  walk->n_events = dg_profile_builder_get_n_events (reading->builder);
  walk->filter.wanted = reading->facts->traits->is_sampled ? reading->options->filter : NULL;
  reset_nodes (walk);
  return walk;
}

void
dg_stack_walk_free (DgStackWalk *walk)
{
  dg_sample_filter_clear (&walk->filter);
  dg_cost_table_clear (&walk->nodes);
  dg_memo_clear (&walk->spellings);
  g_free (walk);
}

static Node *
get_node (const DgStackWalk *walk, DgId id)
{
  return dg_cost_table_get_item (&walk->nodes, id);
}

void
dg_stack_walk_enter (DgStackWalk *walk, DgSampleFrame frame)
{
  DgId id = walk->at.node != DG_NO_ID ? get_node (walk, walk->at.node)->last_child : 0;
  if (id == 0 || memcmp (&get_node (walk, id)->place, &frame, sizeof frame) != 0)
    {
      const guint32 key[NODE_KEY] = { walk->at.node, frame.object, frame.file, frame.name,
                                      frame.line };
      id = dg_cost_table_add (&walk->nodes, key, NODE_KEY);
      walk->is_full |= id == DG_NO_ID;
      if (walk->is_full)
        return;
      if (walk->at.node != DG_NO_ID)
        get_node (walk, walk->at.node)->last_child = id;
    }
  walk->at.node = id;
  walk->at.depth++;
}

void
dg_stack_walk_return (DgStackWalk *walk, guint32 depth)
{
  if (depth == 0)
    walk->at = (Position){ DG_NO_ID, 0 };
  for (; walk->at.depth > depth; walk->at.depth--)
    walk->at.node = get_node (walk, walk->at.node)->parent;
}

gboolean
dg_stack_walk_recall (DgStackWalk *walk, DgSpan spelling)
{
  walk->spelled = dg_memo_get (&walk->spellings, spelling.text, spelling.length, sizeof (Position));
  walk->at = walk->spelled->depth > 0 ? *walk->spelled : (Position){ DG_NO_ID, 0 };
  return walk->at.depth > 0;
}

void
dg_stack_walk_charge (DgStackWalk *walk, const DgCost *costs, const gint64 *n_samples)
{
  const guint32 depth = walk->at.depth;
  if (walk->spelled != NULL)
    *walk->spelled = walk->at;
  walk->spelled = NULL;
  if (depth == 0)
    dg_stack_walk_enter (
        walk, (DgSampleFrame){
                  .name = dg_reading_intern (walk->reading, dg_span_of (DG_UNKNOWN_FRAME)) });
  if (walk->is_full)
    return;
  get_node (walk, walk->at.node)->is_charged = TRUE;
  DgCost *sums = dg_cost_table_get_costs (&walk->nodes, walk->at.node);
  for (guint32 i = 0; i < walk->n_events; i++)
    walk->has_overflowed |=
        __builtin_add_overflow (sums[i], costs[i], &sums[i]) || sums[i] == G_MININT64;
  for (guint32 i = 0; n_samples != NULL && i < walk->n_events; i++)
    sums[walk->n_events + i] = dg_cost_add (sums[walk->n_events + i], n_samples[i]);
  dg_stack_walk_return (walk, depth);
}

static void
add_samples (const DgStackWalk *walk, DgId id, DgId frame)
{
  const Node *node = get_node (walk, id);
  const DgCost *sums = dg_cost_table_get_costs (&walk->nodes, id);
  for (guint32 i = 0; i < walk->n_events; i++)
    dg_profile_builder_add_samples (walk->builder, frame, node->place.file, node->place.line, i,
                                    sums[i], sums[walk->n_events + i]);
}

static void
add_costs (const DgStackWalk *walk, DgCost *sums, const DgCost *costs, int sign)
{
  for (guint32 i = 0; i < walk->n_events; i++)
    sums[i] = dg_cost_add (sums[i], sign * costs[i]);
}

/* Returns each node's inclusive costs. */
static DgCost *
sum_subtrees (const DgStackWalk *walk)
{
  const gsize n = walk->n_events;
  DgCost *sums = g_new0 (DgCost, walk->nodes.size * n);
  for (DgId id = walk->nodes.size; id-- > 0;)
    {
      const Node *node = get_node (walk, id);
      if (!node->is_charged)
        continue;
      add_costs (walk, sums + id * n, dg_cost_table_get_costs (&walk->nodes, id), 1);
      if (node->parent == DG_NO_ID)
        continue;
      add_costs (walk, sums + node->parent * n, sums + id * n, 1);
      get_node (walk, node->parent)->is_charged = TRUE;
    }
  return sums;
}

typedef struct
{
  const DgStackWalk *walk;
  /* Of Step. */
  GArray *path;
  /* By symbol: the depth of its innermost step, or 0. */
  GArray *innermost;
  /* By node: what the call that leads to it costs. */
  DgCost *calls;
} Descent;

static void
enter_node (const Descent *descent, DgId id, gboolean has_self)
{
  const DgStackWalk *walk = descent->walk;
  const DgSampleFrame *place = &get_node (walk, id)->place;
  GArray *path = descent->path;
  Step step = { .node = id };
  step.symbol =
      dg_profile_builder_add_symbol (walk->builder, place->object, place->file, place->name);
  step.frame = dg_profile_builder_add_frame (
      walk->builder, path->len > 0 ? g_array_index (path, Step, path->len - 1).frame : DG_NO_ID,
      step.symbol);
  if (has_self)
    add_samples (walk, id, step.frame);

  if (step.symbol >= descent->innermost->len)
    g_array_set_size (descent->innermost, step.symbol + 1);
  guint32 *innermost = &g_array_index (descent->innermost, guint32, step.symbol);
  step.outer_twin = *innermost;
  *innermost = g_array_append_val (path, step)->len;
  /* A function's inner activation has its own lines to show for its cost. */
  const gsize n = walk->n_events;
  if (step.outer_twin > 0)
    add_costs (walk, descent->calls + g_array_index (path, Step, step.outer_twin).node * n,
               descent->calls + id * n, -1);
}

static void
leave_node (const Descent *descent)
{
  const DgStackWalk *walk = descent->walk;
  const Step *step = &g_array_index (descent->path, Step, --descent->path->len);
  g_array_index (descent->innermost, guint32, step->symbol) = step->outer_twin;
  if (descent->path->len == 0 || !walk->reading->facts->traits->places_calls)
    return;
  const Step *caller = step - 1;
  const DgSampleFrame *place = &get_node (walk, caller->node)->place;
  dg_profile_builder_add_call (
      walk->builder, (DgCallSite){ caller->symbol, step->symbol, place->file, place->line, 0 },
      descent->calls + (gsize) step->node * walk->n_events, walk->n_events);
}

static void
add_tree (const DgStackWalk *walk)
{
  const guint32 n_nodes = walk->nodes.size;
  g_autofree guint8 *has_self = g_new (guint8, n_nodes);
  for (DgId id = 0; id < n_nodes; id++)
    {
      has_self[id] = get_node (walk, id)->is_charged;
      if (!has_self[id])
        memset (dg_cost_table_get_costs (&walk->nodes, id), 0, walk->n_events * sizeof (DgCost));
    }
  g_auto (DgIdGroups) children = { 0 };
  dg_id_groups_init (&children, n_nodes, &get_node (walk, 0)->parent, sizeof (Node), n_nodes);
  g_autofree DgCost *calls = sum_subtrees (walk);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Step));
  g_autoptr (GArray) innermost = g_array_new (FALSE, TRUE, sizeof (guint32));
  const Descent descent = { walk, path, innermost, calls };
  for (DgId root = 0; root < n_nodes; root++)
    {
      if (get_node (walk, root)->parent == DG_NO_ID && get_node (walk, root)->is_charged)
        enter_node (&descent, root, has_self[root]);
      while (path->len > 0)
        {
          Step *step = &g_array_index (path, Step, path->len - 1);
          const DgIdList below = dg_id_groups_get (&children, step->node);
          const DgId child =
              step->n_children_done < below.n ? below.ids[step->n_children_done++] : DG_NO_ID;
          if (child == DG_NO_ID)
            leave_node (&descent);
          else if (get_node (walk, child)->is_charged)
            enter_node (&descent, child, has_self[child]);
        }
    }
}

static void
end_part (DgStackWalk *walk)
{
  for (DgId id = 0; id < walk->nodes.size && !walk->has_overflowed; id++)
    {
      Node *node = get_node (walk, id);
      if (node->is_charged)
        node->is_charged = dg_sample_filter_keeps (
            &walk->filter, "", 0, 0,
            dg_profile_builder_get_string (walk->builder, node->place.object));
      if (node->is_charged && !walk->part_is_included)
        add_samples (walk, id, 0);
    }
  if (walk->nodes.size > 0 && walk->part_is_included && !walk->has_overflowed)
    add_tree (walk);
  reset_nodes (walk);
}

DgPart *
dg_stack_walk_begin_part (DgStackWalk *walk)
{
  end_part (walk);
  DgPart *part = dg_profile_builder_begin_part (walk->builder);
  walk->part_is_included = part->included;
  return part;
}

gboolean
dg_stack_walk_finish (DgStackWalk *walk, GError **error)
{
  end_part (walk);
  if (walk->is_full)
    g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                 _ ("more distinct lines, calls or stacks than the limit of %u costs"),
                 (guint) DG_MAX_COST_CELLS);
  else if (walk->has_overflowed)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                         _ ("a sum of costs or calls overflows 64 bits"));
  else
    return dg_sample_filter_check (&walk->filter, error) &&
           dg_profile_builder_check (walk->builder, error);
  return FALSE;
}
