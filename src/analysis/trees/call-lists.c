#include "analysis/trees/call-lists.h"

#include "model/id-heap.h"

/* The stacks, each followed by all that are below it. @sizes gets the length of each such run. */
static DgId *
order_stacks (const GArray *stacks, guint32 *sizes)
{
  const guint32 n = stacks->len;
  DgId *order = g_new0 (DgId, n);
  g_autofree guint32 *next = g_new0 (guint32, n);
  guint32 next_root = 0;
  for (DgId id = n; id-- > 0;)
    {
      const DgId parent = dg_stacks_get (stacks, id)->parent;
      sizes[id]++;
      if (parent != DG_NO_ID)
        sizes[parent] += sizes[id];
    }
  for (DgId id = 0; id < n; id++)
    {
      const DgId parent = dg_stacks_get (stacks, id)->parent;
      guint32 *place = parent != DG_NO_ID ? &next[parent] : &next_root;
      order[*place] = id;
      next[id] = *place + 1;
      *place += sizes[id];
    }
  return order;
}

GArray *
dg_call_list_from_stacks (const DgDeltas *deltas, const GArray *stacks, DgId focus,
                          gboolean goes_up)
{
  const guint32 n = stacks->len;
  GArray *list = g_array_new (FALSE, FALSE, sizeof (DgRelative));
  g_autofree guint32 *sizes = g_new0 (guint32, n);
  g_autofree DgId *order = order_stacks (stacks, sizes);
  /* Per stack: the cost of the focus at or below it. */
  g_autofree DgPortion *of_focus = g_new0 (DgPortion, n);
  for (DgId id = n; goes_up && id-- > 0;)
    {
      const DgStackNode *stack = dg_stacks_get (stacks, id);
      if (stack->row == focus)
        of_focus[id] = dg_portion_of_stack (stacks, id, DG_INCLUSIVE);
      if (stack->parent != DG_NO_ID)
        dg_portion_add (&of_focus[stack->parent], &of_focus[id]);
    }

  /* Per row: where its outermost activation ends in that order. */
  g_autofree guint32 *ends = g_new0 (guint32, deltas->comparison->n_rows);
  for (guint32 place = 0; place < n; place++)
    {
      const DgId id = order[place];
      const DgId row = dg_stacks_get (stacks, id)->row;
      if (!goes_up && row != focus && place >= ends[focus])
        continue;
      DgPortion part = goes_up ? of_focus[id] : dg_portion_of_stack (stacks, id, DG_INCLUSIVE);
      const gboolean has_cost = !dg_portion_is_empty (&part);
      if (place < ends[row])
        part = (DgPortion){ 0 };
      else
        ends[row] = place + sizes[id];
      part.row = row;
      part.source = DG_NO_ID;
      const DgPortion self = dg_portion_of_stack (stacks, id, DG_SELF);
      if (row != focus && has_cost)
        g_array_append_vals (list, &(DgRelative){ part, self }, 1);
    }
  return list;
}

/* Past a cycle, some of a cost may have gone by a way that was not followed. What has all that
 * there is to have is exact all the same. */
static void
judge_sum (DgPortion *sum, DgPortion all, gboolean met_cycle)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      if (all.costs[side] >= 0)
        sum->costs[side] = MIN (sum->costs[side], all.costs[side]);
      sum->is_estimate[side] |= met_cycle && sum->costs[side] != all.costs[side];
    }
}

/* A function passes its part on once it has it all, which is after those before it in the order. */
GArray *
dg_call_list_from_shares (const DgDeltas *deltas, const DgCallShares *shares, DgId focus,
                          gboolean goes_up)
{
  const DgComparison *comparison = deltas->comparison;
  GArray *list = g_array_new (FALSE, FALSE, sizeof (DgRelative));
  g_autofree DgPortion *sums = g_new0 (DgPortion, comparison->n_rows);
  g_autofree guint8 *is_done = g_new0 (guint8, comparison->n_rows);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (DgPortion));
  g_auto (DgIdHeap) heap = { 0 };
  gboolean met_cycle = FALSE;

  sums[focus] = dg_portion_of_row (deltas, focus, DG_INCLUSIVE);
  dg_id_heap_push (&heap, focus, 0);
  for (DgWeightedId top; dg_id_heap_pop (&heap, &top);)
    {
      DgPortion *sum = &sums[top.id];
      DgPortion self = { 0 };
      if (is_done[top.id])
        continue;
      is_done[top.id] = TRUE;
      sum->row = top.id;
      sum->source = DG_NO_ID;
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        met_cycle |= comparison->sides[side].cycle_of_row[top.id] != DG_NO_ID;
      judge_sum (sum, dg_portion_of_row (deltas, goes_up ? focus : top.id, DG_INCLUSIVE),
                 met_cycle);

      g_array_set_size (parts, 0);
      if (goes_up)
        dg_call_shares_split_up (shares, sum, is_done, parts);
      else
        self = dg_call_shares_split_down (shares, sum, is_done, parts);
      for (guint i = 0; i < parts->len; i++)
        {
          const DgPortion *part = &g_array_index (parts, DgPortion, i);
          const double place = dg_call_shares_get_place (shares, part->row);
          dg_portion_add (&sums[part->row], part);
          /* Those without a cost wait, since one may still come by another way. */
          const gboolean waits = dg_portion_is_empty (part);
          dg_id_heap_push (&heap, part->row,
                           (goes_up ? place : -place) - (waits ? 2.0 * comparison->n_rows : 0));
        }
      if (top.id != focus)
        g_array_append_vals (list, &(DgRelative){ *sum, self }, 1);
    }
  return list;
}
