#include "analysis/stack-costs.h"

/* A walk over the frames that knows how often each row and call is on the current stack. */
typedef struct
{
  const DgComparisonSide *side;
  /* Per frame: the weight of all stacks through it, and the call that leads to it. */
  DgCost *weights;
  DgId *calls;
  guint32 *row_depths;
  guint32 *call_depths;
  DgCost *inclusive;
  DgCost *call_costs;
  DgCost *entry_costs;
} Walk;

DgId *
dg_stacks_find_calls (const DgComparisonSide *side)
{
  const DgProfile *profile = side->profile;
  g_auto (DgIdMap) call_of_symbols = { 0 };
  for (DgId id = 0; id < profile->n_call_sites; id++)
    if (side->call_of_site[id] != DG_NO_ID)
      dg_id_map_set (&call_of_symbols,
                     dg_id_pair (profile->call_sites[id].caller, profile->call_sites[id].callee),
                     side->call_of_site[id]);

  DgId *calls = g_new (DgId, (gsize) profile->n_frames + 1);
  for (DgId id = 0; id < profile->n_frames; id++)
    {
      const DgFrame *frame = &profile->frames[id];
      calls[id] =
          frame->parent == DG_NO_ID
              ? DG_NO_ID
              : dg_id_map_get (&call_of_symbols,
                               dg_id_pair (profile->frames[frame->parent].symbol, frame->symbol));
    }
  return calls;
}

static DgId
get_row (const DgComparisonSide *side, DgId frame)
{
  return side->row_of_symbol[side->profile->frames[frame].symbol];
}

static void
enter (Walk *walk, DgId frame)
{
  const DgId row = get_row (walk->side, frame);
  const DgId call = walk->calls[frame];
  const DgCost weight = walk->weights[frame];
  const gboolean is_entry = walk->row_depths[row]++ == 0;
  if (is_entry)
    walk->inclusive[row] = dg_cost_add (walk->inclusive[row], weight);
  if (call == DG_NO_ID)
    return;
  if (walk->call_depths[call]++ == 0 && walk->call_costs != NULL)
    walk->call_costs[call] = dg_cost_add (walk->call_costs[call], weight);
  if (is_entry && walk->entry_costs != NULL)
    walk->entry_costs[call] = dg_cost_add (walk->entry_costs[call], weight);
}

static void
leave (Walk *walk, DgId frame)
{
  walk->row_depths[get_row (walk->side, frame)]--;
  if (walk->calls[frame] != DG_NO_ID)
    walk->call_depths[walk->calls[frame]]--;
}

static void
walk_frames (Walk *walk)
{
  const DgProfile *profile = walk->side->profile;
  g_autofree guint32 *n_visited = g_new0 (guint32, (gsize) profile->n_frames + 1);
  g_auto (DgIdGroups) children = { 0 };
  dg_id_groups_init (&children, profile->n_frames, &profile->frames->parent, sizeof (DgFrame),
                     profile->n_frames);
  for (DgId root = 0; root < profile->n_frames; root++)
    {
      if (profile->frames[root].parent != DG_NO_ID)
        continue;
      enter (walk, root);
      for (DgId frame = root; frame != DG_NO_ID;)
        {
          const DgIdList below = dg_id_groups_get (&children, frame);
          if (n_visited[frame] < below.n)
            {
              frame = below.ids[n_visited[frame]++];
              enter (walk, frame);
            }
          else
            {
              leave (walk, frame);
              frame = profile->frames[frame].parent;
            }
        }
    }
}

void
dg_stacks_accumulate (const DgComparison *comparison, DgSide side, const DgCost *weights,
                      DgCost *inclusive, DgCost *call_costs, DgCost *entry_costs)
{
  const DgProfile *profile = comparison->sides[side].profile;
  if (profile->n_frames == 0)
    return;
  g_autofree DgCost *sums = g_memdup2 (weights, profile->n_frames * sizeof *weights);
  for (DgId id = profile->n_frames; id-- > 0;)
    if (profile->frames[id].parent != DG_NO_ID)
      sums[profile->frames[id].parent] = dg_cost_add (sums[profile->frames[id].parent], sums[id]);

  g_autofree DgId *calls = dg_stacks_find_calls (&comparison->sides[side]);
  g_autofree guint32 *row_depths = g_new0 (guint32, comparison->n_rows);
  g_autofree guint32 *call_depths = g_new0 (guint32, (gsize) comparison->n_calls + 1);
  Walk walk = { &comparison->sides[side],
                sums,
                calls,
                row_depths,
                call_depths,
                inclusive,
                call_costs,
                entry_costs };
  walk_frames (&walk);
}
