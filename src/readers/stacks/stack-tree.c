/* A node is found by a hash of its whole stack, which is known before its parent is. So the memory
 * of all frames of a stack is fetched at once, rather than one frame's after another's. */
#include "readers/stacks/stack-tree.h"

#include <string.h>

#include "model/hash.h"
#include "model/id-map.h"
#include "model/slots.h"

#define LEAST_SLOTS 64

void
dg_stack_tree_init (DgStackTree *tree, guint32 most_nodes)
{
  const DgStackNode root = { .parent = DG_NO_ID, .charge = DG_NO_ID };
  *tree = (DgStackTree){ g_array_new (FALSE, FALSE, sizeof root), most_nodes, dg_hash_seed (),
                         g_new0 (guint64, LEAST_SLOTS), LEAST_SLOTS };
  g_array_append_val (tree->nodes, root);
}

void
dg_stack_tree_close (DgStackTree *tree)
{
  g_clear_pointer (&tree->slots, g_free);
}

void
dg_stack_tree_clear (DgStackTree *tree)
{
  dg_stack_tree_close (tree);
  g_clear_pointer (&tree->nodes, g_array_unref);
}

static guint64 *
get_slot (const DgStackTree *tree, gsize at)
{
  return &tree->slots[at & (tree->n_slots - 1)];
}

static void
grow (DgStackTree *tree)
{
  g_autofree guint64 *old = tree->slots;
  tree->n_slots *= 2;
  tree->slots = dg_slots_new (tree->n_slots, sizeof *old);
  for (const guint64 *slot = old; slot < old + tree->n_slots / 2; slot++)
    {
      gsize at = *slot >> 32;
      while (*slot != 0 && *get_slot (tree, at) != 0)
        at++;
      *get_slot (tree, at) |= *slot;
    }
}

static DgId
add_node (DgStackTree *tree, DgId parent, const DgSampleFrame *frame, guint32 hash)
{
  gsize at = hash;
  for (guint64 slot; (slot = *get_slot (tree, at)) != 0; at++)
    if (slot >> 32 == hash && dg_stack_tree_get (tree, (DgId) slot)->parent == parent &&
        memcmp (&dg_stack_tree_get (tree, (DgId) slot)->place, frame, sizeof *frame) == 0)
      return (DgId) slot;
  const DgId id = tree->nodes->len;
  if (id >= tree->most_nodes)
    return DG_NO_ID;
  const DgStackNode node = { parent, *frame, hash, DG_NO_ID };
  g_array_append_val (tree->nodes, node);
  *get_slot (tree, at) = dg_id_pair (hash, id);
  if (id >= tree->n_slots / 2)
    grow (tree);
  return id;
}

gboolean
dg_stack_tree_push (DgStackTree *tree, DgStack *stack, const DgSampleFrame *frames, guint32 n)
{
  guint32 hashes[DG_FRAMES_AT_ONCE];
  guint32 hash = dg_stack_tree_get (tree, stack->node)->hash;
  for (guint32 i = 0; i < n; i++)
    {
      const guint64 place =
          dg_hash_mix (tree->seed, dg_id_pair (frames[i].object, frames[i].file)) +
          dg_id_pair (frames[i].name, frames[i].line);
      /* Without the depth, the hashes of a long recursion would go round in a circle. */
      hashes[i] = hash = (guint32) dg_hash_mix (dg_hash_mix (tree->seed, place),
                                                dg_id_pair (stack->depth + i, hash));
      __builtin_prefetch (get_slot (tree, hash));
    }
  for (guint32 i = 0; i < n; i++)
    __builtin_prefetch (dg_stack_tree_get (tree, (DgId) *get_slot (tree, hashes[i])));
  for (guint32 i = 0; i < n; i++)
    {
      const DgId node = add_node (tree, stack->node, &frames[i], hashes[i]);
      if (node == DG_NO_ID)
        return FALSE;
      *stack = (DgStack){ node, stack->depth + 1 };
    }
  return TRUE;
}
