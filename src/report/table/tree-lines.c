#include "report/table/tree-lines.h"

#include <math.h>

#include "model/id-heap.h"

#define MAX_FOLLOWED_LEVELS 400
/* A report leaves out the branches below this share of the largest. */
#define LEAST_REPORTED_SHARE 0.01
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

/* Puts the heaviest nodes into @chosen. Returns how many beside them are left. */
static guint32
choose_heaviest (DgCallTree *tree, const DgTableQuery *query, DgIdMap *chosen)
{
  const gboolean wants_all = query->max_lines == G_MAXUINT32;
  const guint32 max_lines = dg_tree_kind_is_list (dg_table_kind_get_tree (query->kind))
                                ? query->max_lines
                                : MIN (query->max_lines, MAX_REPORTED_LINES);
  g_auto (DgIdHeap) heap = { 0 };
  DgWeightedId top = { .id = DG_ROOT_NODE };
  double least = 0;
  for (;;)
    {
      const DgNodeRange children = dg_call_tree_expand (tree, top.id);
      for (DgId child = children.first; child < children.end; child++)
        dg_id_heap_push (&heap, child, dg_call_tree_weigh (tree, child));
      const guint32 n_left = (guint32) heap.size;
      if (chosen->size >= max_lines || !dg_id_heap_pop (&heap, &top) || top.weight < least)
        return n_left;
      least = wants_all ? 0 : fmax (least, LEAST_REPORTED_SHARE * top.weight);
      dg_id_map_set (chosen, top.id, 0);
    }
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
