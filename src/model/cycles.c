#include "model/cycles.h"
#include "model/huge-pages.h"

/* Tarjan's algorithm, with a stack of its own because paths can be millions deep. */
typedef struct
{
  const DgIdGroups *edges_from;
  DgFollowFunc follow;
  gconstpointer data;
  DgId *cycle_of_node;
  guint32 n_cycles;
  /* Per node: when it was reached, from 1; DG_NO_ID once its component is closed. */
  guint32 *order;
  guint32 *lowest;
  guint32 *next_edge;
  guint32 n_reached;
  DgId *path;
  guint32 path_length;
  DgId *open;
  guint32 n_open;
} Search;

static void
enter (Search *search, DgId node)
{
  search->order[node] = search->lowest[node] = ++search->n_reached;
  search->path[search->path_length++] = node;
  search->open[search->n_open++] = node;
}

static void
leave (Search *search, DgId node)
{
  if (--search->path_length > 0)
    {
      guint32 *lowest_above = &search->lowest[search->path[search->path_length - 1]];
      *lowest_above = MIN (*lowest_above, search->lowest[node]);
    }
  if (search->lowest[node] != search->order[node])
    return;

  const DgId cycle = search->open[search->n_open - 1] == node ? DG_NO_ID : search->n_cycles++;
  DgId member;
  do
    {
      member = search->open[--search->n_open];
      search->order[member] = DG_NO_ID;
      search->cycle_of_node[member] = cycle;
    }
  while (member != node);
}

static void
search_from (Search *search, DgId root)
{
  enter (search, root);
  while (search->path_length > 0)
    {
      const DgId node = search->path[search->path_length - 1];
      const DgIdList edges = dg_id_groups_get (search->edges_from, node);
      if (search->next_edge[node] == edges.n)
        {
          leave (search, node);
          continue;
        }
      const DgId next = search->follow (edges.ids[search->next_edge[node]++], search->data);
      if (next == DG_NO_ID)
        continue;
      if (search->order[next] == 0)
        enter (search, next);
      else
        search->lowest[node] = MIN (search->lowest[node], search->order[next]);
    }
}

DgId *
dg_find_cycles (guint32 n_nodes, const DgIdGroups *edges_from, DgFollowFunc follow,
                gconstpointer data, guint32 *n_cycles)
{
  const gsize n = n_nodes;
  g_autofree guint32 *memory = dg_dense_new0 (guint32, 5 * n + 1);
  Search search = {
    .edges_from = edges_from,
    .follow = follow,
    .data = data,
    .cycle_of_node = g_new0 (DgId, n + 1),
    .order = memory,
    .lowest = memory + n,
    .next_edge = memory + 2 * n,
    .path = memory + 3 * n,
    .open = memory + 4 * n,
  };
  for (DgId node = 0; node < n; node++)
    if (search.order[node] == 0)
      search_from (&search, node);
  *n_cycles = search.n_cycles;
  return search.cycle_of_node;
}
