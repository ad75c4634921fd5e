#include "model/frame-tree.h"

DgFrameTree *
dg_frame_tree_new (void)
{
  /* Its lines of the cache are its own. */
  DgFrameTree *tree = g_aligned_alloc0 (1, sizeof *tree + 64 - sizeof *tree % 64, 64);
  dg_cost_table_init (&tree->frames, sizeof (DgFrame), 0);
  dg_cost_table_init (&tree->samples, 0, 0);
  return tree;
}

void
dg_frame_tree_free (DgFrameTree *tree)
{
  dg_cost_table_clear (&tree->frames);
  dg_cost_table_clear (&tree->samples);
  dg_id_map_clear (&tree->branches);
  g_aligned_free (tree);
}

gboolean
dg_frame_tree_is_full (const DgFrameTree *tree)
{
  return (gsize) tree->frames.size * MAX (2 * tree->frames.width, 4) >= DG_MAX_COST_CELLS;
}

G_GNUC_NO_INLINE static DgId
append (DgFrameTree *tree, DgFrame frame)
{
  const DgId id = tree->has_failed || dg_frame_tree_is_full (tree)
                      ? DG_NO_ID
                      : dg_cost_table_add (&tree->frames, NULL, 0);
  tree->has_failed = id == DG_NO_ID;
  if (tree->has_failed)
    return 0;
  *(DgFrame *) dg_cost_table_get_item (&tree->frames, id) = frame;
  return id;
}

/* A new stack ends in a run of new frames. Only the first of them needs the index. */
DgId
dg_frame_tree_add (DgFrameTree *tree, DgId parent, DgId symbol)
{
  const DgFrame frame = { parent, symbol };
  const DgId follower = parent == DG_NO_ID ? 0 : parent + 1;
  const guint32 n_frames = tree->frames.size;
  if (follower >= n_frames)
    return append (tree, frame);
  if (memcmp ((const DgFrame *) tree->frames.items + follower, &frame, sizeof frame) == 0)
    return follower;
  const DgId known =
      tree->has_failed ? 0 : dg_id_map_add (&tree->branches, dg_id_pair (parent, symbol), n_frames);
  return known < n_frames ? known : append (tree, frame);
}

static void
add_row (DgCost *sums, const DgCost *costs, guint32 n_costs)
{
  for (guint32 i = 0; i < n_costs; i++)
    sums[i] = dg_cost_add (sums[i], costs[i]);
}

void
dg_frame_tree_add_costs (DgFrameTree *tree, DgId frame, guint32 first, guint32 n_costs,
                         const DgCost *costs, const gint64 *n_samples)
{
  while (!tree->has_failed && n_samples != NULL && tree->samples.size <= frame)
    tree->has_failed = dg_cost_table_add (&tree->samples, NULL, 0) == DG_NO_ID;
  if (tree->has_failed)
    return;
  add_row (dg_cost_table_get_costs (&tree->frames, frame) + first, costs, n_costs);
  if (n_samples != NULL)
    add_row (dg_cost_table_get_costs (&tree->samples, frame) + first, n_samples, n_costs);
}

void
dg_frame_tree_hand_over (DgFrameTree *tree, DgProfile *profile)
{
  profile->frames = dg_cost_table_steal (&tree->frames, &profile->frame_costs, &profile->n_frames);
  const gsize n_cells = (gsize) profile->n_frames * profile->n_events;
  const gsize n_filled = (gsize) tree->samples.size * profile->n_events;
  /* Pages that are never written take no memory, and traced stacks have no samples. */
  if (n_filled == 0)
    profile->frame_samples = g_new0 (DgCost, n_cells + 1);
  else
    {
      profile->frame_samples = g_renew (DgCost, g_steal_pointer (&tree->samples.costs), n_cells);
      memset (profile->frame_samples + n_filled, 0, (n_cells - n_filled) * sizeof (DgCost));
    }
}
