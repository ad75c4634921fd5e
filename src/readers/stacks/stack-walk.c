#include "readers/stacks/stack-walk.h"

#include <glib/gi18n.h>

#include "model/cost-table.h"
#include "model/memo.h"
#include "model/profile-limits.h"
#include "readers/sampled/frame-names.h"
#include "readers/sampled/sample-filter.h"

#define NODE_KEY 5
/* The empty stack, which is no child of any node. */
#define ROOT 0U

/* A stack of the current part. Unlike the builder's frames, it tells lines apart. */
typedef struct
{
  DgId parent;
  DgSampleFrame place;
  /* The child that was entered last, or ROOT. Most nodes have no other. */
  DgId last_child;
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

static void
reset_nodes (DgStackWalk *walk)
{
  dg_cost_table_clear (&walk->nodes);
  dg_memo_clear (&walk->spellings);
  walk->spelled = NULL;
  dg_cost_table_init (&walk->nodes, sizeof (Node), NODE_KEY);
  dg_cost_table_set_width (&walk->nodes, 2 * walk->n_events);
  if (dg_cost_table_add (&walk->nodes, (guint32[NODE_KEY]){ DG_NO_ID }, NODE_KEY) != ROOT)
    g_error ("no memory for an empty stack");
  walk->at = (Position){ ROOT, 0 };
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

gboolean
dg_stack_walk_enter (DgStackWalk *walk, DgSampleFrame frame)
{
  DgId id = get_node (walk, walk->at.node)->last_child;
  if (id == ROOT || memcmp (&get_node (walk, id)->place, &frame, sizeof frame) != 0)
    {
      const guint32 key[NODE_KEY] = { walk->at.node, frame.object, frame.file, frame.name,
                                      frame.line };
      id = dg_cost_table_add (&walk->nodes, key, NODE_KEY);
      walk->is_full |= id == DG_NO_ID;
      if (walk->is_full)
        return FALSE;
      get_node (walk, walk->at.node)->last_child = id;
    }
  walk->at = (Position){ id, walk->at.depth + 1 };
  return !walk->is_full;
}

void
dg_stack_walk_return (DgStackWalk *walk, guint32 depth)
{
  if (depth == 0)
    walk->at = (Position){ ROOT, 0 };
  for (; walk->at.depth > depth; walk->at.depth--)
    walk->at.node = get_node (walk, walk->at.node)->parent;
}

gboolean
dg_stack_walk_recall (DgStackWalk *walk, DgSpan spelling)
{
  walk->spelled = dg_memo_get (&walk->spellings, spelling.text, spelling.length, sizeof (Position));
  walk->at = *walk->spelled;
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

/* A node while the tree goes into the builder, depth first. */
typedef struct
{
  /* Of those that lead to a charged node: the child that is or comes next on the path. */
  DgId child;
  DgId sibling;
  DgId symbol;
  DgId frame;
  /* The nearest node further out with the same symbol, or ROOT. */
  DgId outer_twin;
} Visit;

typedef struct
{
  Visit *visits;
  /* By node: what the call that leads to it costs. */
  DgCost *calls;
  /* By symbol: its innermost node on the path, or ROOT. */
  GArray *innermost;
} Descent;

static void
enter_node (const DgStackWalk *walk, const Descent *descent, DgId id)
{
  const Node *node = get_node (walk, id);
  Visit *visit = &descent->visits[id];
  visit->symbol = dg_profile_builder_add_symbol (walk->builder, node->place.object,
                                                 node->place.file, node->place.name);
  visit->frame = dg_profile_builder_add_frame (walk->builder, descent->visits[node->parent].frame,
                                               visit->symbol);
  if (node->is_charged)
    add_samples (walk, id, visit->frame);

  if (visit->symbol >= descent->innermost->len)
    g_array_set_size (descent->innermost, visit->symbol + 1);
  visit->outer_twin = g_array_index (descent->innermost, DgId, visit->symbol);
  g_array_index (descent->innermost, DgId, visit->symbol) = id;
  /* A function's inner activation has its own lines to show for its cost. */
  const gsize n = walk->n_events;
  if (visit->outer_twin != ROOT)
    add_costs (walk, descent->calls + descent->visits[visit->outer_twin].child * n,
               descent->calls + id * n, -1);
}

/* Returns the parent. */
static DgId
leave_node (const DgStackWalk *walk, const Descent *descent, DgId id)
{
  const DgId parent = get_node (walk, id)->parent;
  const DgSampleFrame *place = &get_node (walk, parent)->place;
  const Visit *visit = &descent->visits[id];
  g_array_index (descent->innermost, DgId, visit->symbol) = visit->outer_twin;
  descent->visits[parent].child = visit->sibling;
  if (parent != ROOT && walk->reading->facts->traits->places_calls)
    dg_profile_builder_add_call (
        walk->builder,
        (DgCallSite){ descent->visits[parent].symbol, visit->symbol, place->file, place->line, 0 },
        descent->calls + (gsize) id * walk->n_events, walk->n_events);
  return parent;
}

static void
add_tree (const DgStackWalk *walk)
{
  const gsize n = walk->n_events;
  g_autofree Visit *visits = g_new0 (Visit, walk->nodes.size);
  g_autofree DgCost *calls = g_new0 (DgCost, walk->nodes.size * n);
  g_autoptr (GArray) innermost = g_array_new (FALSE, TRUE, sizeof (DgId));
  for (DgId id = walk->nodes.size - 1; id != ROOT; id--)
    {
      const Node *node = get_node (walk, id);
      if (node->is_charged)
        add_costs (walk, calls + id * n, dg_cost_table_get_costs (&walk->nodes, id), 1);
      else if (visits[id].child == ROOT)
        continue;
      add_costs (walk, calls + node->parent * n, calls + id * n, 1);
      visits[id].sibling = visits[node->parent].child;
      visits[node->parent].child = id;
    }

  const Descent descent = { visits, calls, innermost };
  visits[ROOT].frame = DG_NO_ID;
  for (DgId id = ROOT; visits[ROOT].child != ROOT;)
    if (visits[id].child != ROOT)
      enter_node (walk, &descent, id = visits[id].child);
    else
      id = leave_node (walk, &descent, id);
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
  if (walk->part_is_included && !walk->has_overflowed)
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
    return dg_reading_refuse_size (
        error, _ ("more distinct lines, calls or stacks than the limit of %u costs"),
        (guint) DG_MAX_COST_CELLS);
  if (walk->has_overflowed)
    return dg_reading_refuse_size (error, _ ("a sum of costs or calls overflows 64 bits"));
  return dg_sample_filter_check (&walk->filter, error) &&
         dg_profile_builder_check (walk->builder, error);
}
