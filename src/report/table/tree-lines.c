#include "report/table/tree-lines.h"

#include <math.h>

#include "model/id-heap.h"

#define MAX_FOLLOWED_LEVELS 400
/* A report leaves out the branches below this share of the largest. */
#define LEAST_REPORTED_SHARE 0.01
/* Changes can cancel, so it looks into every branch with this share of the cost. */
#define SEARCHED_SHARE 0.05
#define MAX_SEARCHED_LEVELS 30
/* Without stacks there is no end of paths. */
#define MAX_REPORTED_LINES 100000U

static guint64
extend_key (guint64 key, DgId row)
{
  return (key + row + 1) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 1;
}

DgText
dg_tree_get_key (const DgCallTree *tree, DgId node)
{
  guint64 key = 0;
  for (; node != DG_ROOT_NODE; node = dg_call_tree_get (tree, node)->parent)
    key = extend_key (key, dg_call_tree_get (tree, node)->cost.row);
  return dg_text_printf ("%" G_GINT64_MODIFIER "x", key);
}

/* Opens the nodes from @node down along the largest change, and returns the last. */
static DgId
follow (DgCallTree *tree, DgTableQuery *query, DgId node)
{
  for (int level = 0; level < MAX_FOLLOWED_LEVELS; level++)
    {
      const DgId next = dg_call_tree_find_leading (tree, node, level == 0);
      if (next == DG_NO_ID)
        break;
      const DgText key = dg_tree_get_key (tree, node);
      if (!dg_table_query_is_toggled (query, key.text))
        dg_table_query_toggle_group (query, key.text);
      node = next;
    }
  return node;
}

static gboolean
is_searched (const DgCallTree *tree, DgId id)
{
  const DgCallNode *node = dg_call_tree_get (tree, id);
  const DgCallNode *root = dg_call_tree_get (tree, DG_ROOT_NODE);
  return node->depth < MAX_SEARCHED_LEVELS &&
         dg_change_get_extent (dg_call_node_get_change (node)) >
             SEARCHED_SHARE * dg_change_get_extent (dg_call_node_get_change (root));
}

/* Puts the heaviest nodes into @chosen, with those above them. Returns how many beside them are
 * left. */
static guint32
choose_heaviest (DgCallTree *tree, const DgTableQuery *query, DgIdMap *chosen)
{
  const gboolean wants_all = query->max_lines == G_MAXUINT32;
  const guint32 max_lines = dg_tree_kind_is_list (dg_table_kind_get_tree (query->kind))
                                ? query->max_lines
                                : MIN (query->max_lines, MAX_REPORTED_LINES);
  g_auto (DgIdHeap) heap = { 0 };
  DgId next = 1;
  double least = 0;
  dg_call_tree_expand (tree, DG_ROOT_NODE);
  for (DgWeightedId top; chosen->size < max_lines;)
    {
      for (; next < dg_call_tree_count_nodes (tree); next++)
        {
          dg_id_heap_push (&heap, next, dg_call_tree_weigh (tree, next));
          if (next < MAX_REPORTED_LINES && is_searched (tree, next))
            dg_call_tree_expand (tree, next);
        }
      if (!dg_id_heap_pop (&heap, &top) || top.weight < least)
        break;
      least = wants_all ? 0 : fmax (least, LEAST_REPORTED_SHARE * top.weight);
      /* From the top, so that a path that is too long loses its end. */
      while (dg_id_map_get (chosen, top.id) == DG_NO_ID && chosen->size < max_lines)
        {
          DgId id = top.id;
          while (dg_call_tree_get (tree, id)->depth > 1 &&
                 dg_id_map_get (chosen, dg_call_tree_get (tree, id)->parent) == DG_NO_ID)
            id = dg_call_tree_get (tree, id)->parent;
          dg_id_map_set (chosen, id, 0);
          dg_call_tree_expand (tree, id);
        }
    }
  return dg_call_tree_count_nodes (tree) - 1 - (guint32) chosen->size;
}

DgTreeLines
dg_tree_list_lines (DgCallTree *tree, DgTableQuery *query, DgSortNodesFunc sort, gconstpointer data)
{
  DgTreeLines lines = { g_array_new (FALSE, FALSE, sizeof (DgId)), 0, DG_NO_ID };
  g_auto (DgIdMap) chosen = { 0 };
  if (query->is_top)
    lines.n_omitted = choose_heaviest (tree, query, &chosen);

  g_autoptr (GArray) waiting = g_array_new (FALSE, TRUE, sizeof (DgId));
  g_autoptr (GArray) siblings = g_array_new (FALSE, FALSE, sizeof (DgId));
  DgId followed = DG_NO_ID;
  for (g_array_set_size (waiting, 1); waiting->len > 0;)
    {
      const DgId id = g_array_index (waiting, DgId, waiting->len - 1);
      g_array_set_size (waiting, waiting->len - 1);
      const DgNodeRange children = dg_call_tree_expand (tree, id);
      const DgText key = query->is_top ? (DgText){ "" } : dg_tree_get_key (tree, id);
      if (query->follows &&
          g_str_equal (id == DG_ROOT_NODE ? "" : key.text, query->follow_from.text))
        followed = follow (tree, query, id);
      if (id == followed && id != DG_ROOT_NODE)
        lines.followed = lines.nodes->len;
      if (id != DG_ROOT_NODE)
        g_array_append_val (lines.nodes, id);
      if (id != DG_ROOT_NODE && !query->is_top && !dg_table_query_is_toggled (query, key.text))
        continue;

      g_array_set_size (siblings, 0);
      for (DgId child = children.first; child < children.end; child++)
        if (!query->is_top || dg_id_map_get (&chosen, child) != DG_NO_ID)
          g_array_append_val (siblings, child);
      sort (data, (DgId *) (void *) siblings->data, siblings->len);
      for (guint i = siblings->len; i-- > 0;)
        g_array_append_val (waiting, g_array_index (siblings, DgId, i));
    }
  return lines;
}
