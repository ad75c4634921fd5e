#include "layout/views/graph-dot.h"

#include <glib/gi18n.h>

#include "model/errors.h"
#include "tools/process.h"

/* dot counts in inches of 72 points, and a point stands for a pixel. */
#define INCH 72.0

/* Numbers are written as integers, which no locale changes. */
static void
append_inches (GString *text, const char *name, double length)
{
  const long thousandths = lround (1000 * length / INCH);
  g_string_append_printf (text, " %s=%ld.%03ld", name, thousandths / 1000, thousandths % 1000);
}

static void
append_graph (GString *text, const DgGraph *graph)
{
  g_string_append_printf (text, "digraph { graph [rankdir=%s nslimit=8",
                          graph->flows_down ? "TB" : "LR");
  append_inches (text, "nodesep", graph->flows_down ? 14 : 11);
  append_inches (text, "ranksep", graph->flows_down ? 22 : 20);
  g_string_append (text, "]\nnode [shape=box fixedsize=true label=\"\"]\n");

  for (DgId id = 0; id < graph->nodes->len; id++)
    {
      const DgRect rect = dg_graph_get_node (graph, id)->rect;
      g_string_append_printf (text, "%u [", id);
      append_inches (text, "width", rect.width);
      append_inches (text, "height", rect.height);
      g_string_append (text, "]\n");
    }
  /* The output has the edges in another order, with no name but their colour. */
  for (DgId id = 0; id < graph->edges->len; id++)
    {
      const DgGraphEdge *edge = dg_graph_get_edge (graph, id);
      g_string_append_printf (
          text,
          "%u -> %u [color=\"#%06x\" label=<<TABLE BORDER=\"0\" "
          "CELLSPACING=\"0\" CELLPADDING=\"0\" FIXEDSIZE=\"TRUE\" WIDTH=\"%ld\" "
          "HEIGHT=\"%ld\"><TR><TD></TD></TR></TABLE>>]\n",
          edge->from, edge->to, id, lround (edge->label.width), lround (edge->label.height));
    }
  g_string_append (text, "}\n");
}

static double
read_length (const char *word)
{
  const double length = INCH * g_ascii_strtod (word, NULL);
  return isfinite (length) ? length : 0;
}

static DgPoint
read_point (const DgGraph *graph, char *const *words)
{
  return (DgPoint){ DG_GRAPH_MARGIN + read_length (words[0]),
                    graph->size.height - DG_GRAPH_MARGIN - read_length (words[1]) };
}

static void
move_centre (DgRect *rect, DgPoint centre)
{
  rect->x = centre.x - rect->width / 2;
  rect->y = centre.y - rect->height / 2;
}

/* edge TAIL HEAD N X1 Y1 ... XN YN LABEL... X Y STYLE COLOUR */
static gboolean
read_edge (DgGraph *graph, char *const *words, guint n_words)
{
  const guint64 n_points = g_ascii_strtoull (words[3], NULL, 10);
  const char *colour = strchr (words[n_words - 1], '#');
  if (n_points < 4 || n_points > n_words || n_words < 2 * n_points + 9 || colour == NULL)
    return FALSE;
  const guint64 id = g_ascii_strtoull (colour + 1, NULL, 16);
  if (id >= graph->edges->len || dg_graph_get_edge (graph, (DgId) id)->n_points > 0)
    return FALSE;

  DgGraphEdge *edge = dg_graph_get_edge (graph, (DgId) id);
  edge->first_point = graph->points->len;
  edge->n_points = (guint32) n_points;
  for (gsize i = 0; i < n_points; i++)
    {
      const DgPoint point = read_point (graph, words + 4 + 2 * i);
      g_array_append_val (graph->points, point);
    }
  move_centre (&edge->label, read_point (graph, words + n_words - 4));
  return TRUE;
}

/* Reads one graph of dot's "plain" format, and moves @lines past it. */
static gboolean
read_graph (DgGraph *graph, char ***lines)
{
  guint n_placed = 0;
  for (; **lines != NULL; (*lines)++)
    {
      g_auto (GStrv) words = g_strsplit (**lines, " ", -1);
      const guint n_words = g_strv_length (words);
      if (n_words == 1 && g_str_equal (words[0], "stop"))
        {
          (*lines)++;
          return graph->size.width > 0 && n_placed == graph->nodes->len;
        }
      if (n_words < 4)
        return FALSE;
      if (g_str_equal (words[0], "graph"))
        graph->size = (DgSize){ fabs (read_length (words[2])) + 2 * DG_GRAPH_MARGIN,
                                fabs (read_length (words[3])) + 2 * DG_GRAPH_MARGIN };
      else if (g_str_equal (words[0], "node"))
        {
          const guint64 id = g_ascii_strtoull (words[1], NULL, 10);
          if (id >= graph->nodes->len)
            return FALSE;
          move_centre (&dg_graph_get_node (graph, (DgId) id)->rect, read_point (graph, words + 2));
          n_placed++;
        }
      else if (!g_str_equal (words[0], "edge") || !read_edge (graph, words, n_words))
        return FALSE;
    }
  return FALSE;
}

static gboolean
has_all_edges (const DgGraph *graph)
{
  for (DgId id = 0; id < graph->edges->len; id++)
    if (dg_graph_get_edge (graph, id)->n_points == 0)
      return FALSE;
  return TRUE;
}

/* What dot printed, even if it then failed. */
static GBytes *
run_dot (const GString *text, GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) input = g_bytes_new_static (text->str, text->len);
  const DgCommand command = {
    .argv = (const char *const[]){ "dot", "-Tplain", NULL },
    .input = input,
    .if_missing = _ ("the call graph needs the program dot: install the package graphviz"),
  };
  g_autoptr (DgProcess) dot = dg_process_start (&command, error);
  return dot != NULL ? dg_process_read_all (dot, G_MAXSIZE, cancellable, error) : NULL;
}

gboolean
dg_dot_lay_out (GPtrArray *graphs, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < graphs->len; i++)
    append_graph (text, graphs->pdata[i]);
  g_autoptr (GBytes) output = run_dot (text, cancellable, error);
  if (output == NULL)
    return FALSE;

  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (output, NULL), "\n", -1);
  char **next = lines;
  guint n_done = 0;
  while (n_done < graphs->len && read_graph (graphs->pdata[n_done], &next) &&
         has_all_edges (graphs->pdata[n_done]))
    n_done++;
  g_ptr_array_set_size (graphs, (int) n_done);

  if (n_done == 0)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_TOOL,
                         _ ("dot failed to lay out the call graph: try a higher cut-off, or check "
                            "that Graphviz works"));
  return n_done > 0;
}
