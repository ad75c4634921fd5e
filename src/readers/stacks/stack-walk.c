#include "readers/stacks/stack-walk.h"

#include <glib/gi18n.h>

#include "model/cost-table.h"
#include "model/memo.h"
#include "model/profile-limits.h"
#include "readers/sampled/frame-names.h"
#include "readers/sampled/sample-filter.h"
#include "readers/stacks/stack-tree.h"

struct DgStackWalk
{
  const DgReading *reading;
  DgProfileBuilder *builder;
  guint32 n_events;
  gboolean part_is_included;
  DgSampleFilter filter;
  gboolean is_full;
  gboolean has_overflowed;

  DgStackTree tree;
  /* A node's row has the cost of each event, and then its samples unless stacks are traced. */
  DgCostTable charges;
  /* The stack is @at, and then the frames that are not yet in the tree. */
  DgStack at;
  DgSampleFrame waiting[DG_FRAMES_AT_ONCE];
  guint32 n_waiting;
  /* Of DgStack; and the entry that the next charge fills in, or NULL. */
  DgMemo spellings;
  DgStack *spelled;
};

static void
clear_part (DgStackWalk *walk)
{
  dg_stack_tree_clear (&walk->tree);
  dg_cost_table_clear (&walk->charges);
  dg_memo_clear (&walk->spellings);
}

static void
init_part (DgStackWalk *walk)
{
  dg_stack_tree_init (&walk->tree, (guint32) (DG_MAX_COST_CELLS / MAX (2 * walk->n_events, 4)));
  dg_cost_table_init (&walk->charges, 0, 0);
  dg_cost_table_set_width (&walk->charges,
                           walk->n_events * (walk->reading->facts->traits->traces_stacks ? 1 : 2));
  walk->spelled = NULL;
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
  init_part (walk);
  return walk;
}

void
dg_stack_walk_free (DgStackWalk *walk)
{
  dg_sample_filter_clear (&walk->filter);
  clear_part (walk);
  g_free (walk);
}

static DgStackNode *
get_node (const DgStackWalk *walk, DgId id)
{
  return dg_stack_tree_get (&walk->tree, id);
}

static void
push_waiting (DgStackWalk *walk)
{
  if (walk->n_waiting > 0)
    walk->is_full |= !dg_stack_tree_push (&walk->tree, &walk->at, walk->waiting, walk->n_waiting);
  walk->n_waiting = 0;
}

gboolean
dg_stack_walk_enter (DgStackWalk *walk, DgSampleFrame frame)
{
  if (walk->n_waiting == DG_FRAMES_AT_ONCE)
    push_waiting (walk);
  walk->waiting[walk->n_waiting++] = frame;
  return !walk->is_full;
}

void
dg_stack_walk_return (DgStackWalk *walk, guint32 depth)
{
  if (depth == 0)
    walk->at = (DgStack){ DG_EMPTY_STACK, 0 };
  for (; walk->at.depth > depth; walk->at.depth--)
    walk->at.node = get_node (walk, walk->at.node)->parent;
  walk->n_waiting = MIN (walk->n_waiting, depth - walk->at.depth);
}

gboolean
dg_stack_walk_recall (DgStackWalk *walk, DgSpan spelling)
{
  walk->spelled = dg_memo_get (&walk->spellings, spelling.text, spelling.length, sizeof (DgStack));
  walk->at = *walk->spelled;
  walk->n_waiting = 0;
  return walk->at.depth > 0;
}

void
dg_stack_walk_charge (DgStackWalk *walk, const DgCost *costs, const gint64 *n_samples)
{
  const guint32 depth = walk->at.depth + walk->n_waiting;
  if (depth == 0)
    dg_stack_walk_enter (
        walk, (DgSampleFrame){
                  .name = dg_reading_intern (walk->reading, dg_span_of (DG_UNKNOWN_FRAME)) });
  push_waiting (walk);
  if (walk->spelled != NULL && depth > 0)
    *walk->spelled = walk->at;
  walk->spelled = NULL;
  DgStackNode *node = get_node (walk, walk->at.node);
  if (node->charge == DG_NO_ID && !walk->is_full)
    node->charge = dg_cost_table_add (&walk->charges, NULL, 0);
  walk->is_full |= node->charge == DG_NO_ID;
  if (walk->is_full)
    return;
  DgCost *sums = dg_cost_table_get_costs (&walk->charges, node->charge);
  for (guint32 i = 0; i < walk->n_events; i++)
    walk->has_overflowed |=
        __builtin_add_overflow (sums[i], costs[i], &sums[i]) || sums[i] == G_MININT64;
  for (guint32 i = walk->n_events; n_samples != NULL && i < walk->charges.width; i++)
    sums[i] = dg_cost_add (sums[i], n_samples[i - walk->n_events]);
  dg_stack_walk_return (walk, depth);
}

/* A node on the path while the tree goes into the builder, depth first. */
typedef struct
{
  DgId node;
  DgId symbol;
  DgId frame;
  /* The depth of the nearest step further out with the same symbol, or 0. */
  guint32 outer_twin;
  /* For each event the cost of all stacks through it, and then the part of that which lies in inner
   * activations of its caller. Those have their own lines to show for it. */
  DgCost costs[];
} Step;

typedef struct
{
  const DgStackWalk *walk;
  GArray *path;
  /* By symbol: the depth of its innermost step, or 0. */
  GArray *innermost;
} Descent;

static Step *
get_step (const Descent *descent, guint depth)
{
  return (Step *) (void *) (descent->path->data +
                            (gsize) depth * g_array_get_element_size (descent->path));
}

static void
add_costs (const DgStackWalk *walk, DgCost *sums, const DgCost *costs, int sign)
{
  for (guint32 i = 0; i < walk->n_events; i++)
    sums[i] = dg_cost_add (sums[i], sign * costs[i]);
}

static void
enter_node (const Descent *descent, DgId id)
{
  const DgStackWalk *walk = descent->walk;
  const DgStackNode *node = get_node (walk, id);
  const guint depth = descent->path->len;
  g_array_set_size (descent->path, depth + 1);
  Step *step = get_step (descent, depth);
  step->node = id;
  step->symbol = dg_profile_builder_add_symbol (walk->builder, node->place.object, node->place.file,
                                                node->place.name);
  step->frame = dg_profile_builder_add_frame (walk->builder, get_step (descent, depth - 1)->frame,
                                              step->symbol);
  if (step->symbol >= descent->innermost->len)
    g_array_set_size (descent->innermost, step->symbol + 1);
  step->outer_twin = g_array_index (descent->innermost, guint32, step->symbol);
  g_array_index (descent->innermost, guint32, step->symbol) = depth;
  if (node->charge == DG_NO_ID)
    return;

  const DgCost *sums = dg_cost_table_get_costs (&walk->charges, node->charge);
  const guint32 n = walk->n_events;
  add_costs (walk, step->costs, sums, 1);
  dg_profile_builder_add_self (
      walk->builder, (DgLine){ step->symbol, node->place.file, node->place.line }, sums, n);
  for (guint32 i = 0; i < n; i++)
    dg_profile_builder_add_frame_cost (walk->builder, step->frame, i, sums[i],
                                       walk->charges.width > n ? sums[n + i] : 0);
}

static void
leave_node (const Descent *descent)
{
  const DgStackWalk *walk = descent->walk;
  const guint depth = descent->path->len - 1;
  Step *step = get_step (descent, depth);
  Step *caller = get_step (descent, depth - 1);
  const DgSampleFrame *place = &get_node (walk, caller->node)->place;
  g_array_index (descent->innermost, guint32, step->symbol) = step->outer_twin;
  add_costs (walk, caller->costs, step->costs, 1);
  if (step->outer_twin > 0)
    add_costs (walk, get_step (descent, step->outer_twin + 1)->costs + walk->n_events, step->costs,
               1);
  add_costs (walk, step->costs, step->costs + walk->n_events, -1);
  if (depth > 1 && walk->reading->facts->traits->places_calls)
    dg_profile_builder_add_call (
        walk->builder, (DgCallSite){ caller->symbol, step->symbol, place->file, place->line, 0 },
        step->costs, walk->n_events);
  g_array_set_size (descent->path, depth);
}

static void
add_tree (const DgStackWalk *walk)
{
  /* Of the nodes that lead to a charged one: the child that comes next, and each one's sibling. */
  g_autofree DgId *children = g_new0 (DgId, walk->tree.nodes->len);
  g_autofree DgId *siblings = g_new0 (DgId, walk->tree.nodes->len);
  for (DgId id = walk->tree.nodes->len - 1; id != DG_EMPTY_STACK; id--)
    if (get_node (walk, id)->charge != DG_NO_ID || children[id] != DG_EMPTY_STACK)
      {
        siblings[id] = children[get_node (walk, id)->parent];
        children[get_node (walk, id)->parent] = id;
      }

  g_autoptr (GArray) path =
      g_array_new (FALSE, TRUE, sizeof (Step) + 2 * sizeof (DgCost) * walk->n_events);
  g_autoptr (GArray) innermost = g_array_new (FALSE, TRUE, sizeof (guint32));
  const Descent descent = { walk, g_array_set_size (path, 1), innermost };
  get_step (&descent, 0)->frame = DG_NO_ID;
  while (path->len > 1 || children[DG_EMPTY_STACK] != DG_EMPTY_STACK)
    {
      DgId *next = &children[get_step (&descent, path->len - 1)->node];
      if (*next == DG_EMPTY_STACK)
        leave_node (&descent);
      else
        {
          enter_node (&descent, *next);
          *next = siblings[*next];
        }
    }
}

static void
end_part (DgStackWalk *walk)
{
  dg_stack_tree_close (&walk->tree);
  dg_memo_clear (&walk->spellings);
  for (DgId id = 0; id < walk->tree.nodes->len && !walk->has_overflowed; id++)
    {
      DgStackNode *node = get_node (walk, id);
      if (node->charge == DG_NO_ID)
        continue;
      if (!dg_sample_filter_keeps (
              &walk->filter, "", 0, 0,
              dg_profile_builder_get_string (walk->builder, node->place.object)))
        node->charge = DG_NO_ID;
      /* Of a part that is left out, only the totals are needed. */
      else if (!walk->part_is_included)
        dg_profile_builder_add_self (walk->builder, (DgLine){ 0 },
                                     dg_cost_table_get_costs (&walk->charges, node->charge),
                                     walk->n_events);
    }
  if (walk->part_is_included && !walk->has_overflowed && !walk->is_full)
    add_tree (walk);
  clear_part (walk);
  init_part (walk);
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
