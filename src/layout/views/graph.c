#include "layout/views/graph.h"

#define STEPS_PER_CURVE 12

DgGraph *
dg_graph_new (void)
{
  DgGraph *graph = g_new0 (DgGraph, 1);
  graph->nodes = g_array_new (FALSE, FALSE, sizeof (DgGraphNode));
  graph->edges = g_array_new (FALSE, FALSE, sizeof (DgGraphEdge));
  graph->points = g_array_new (FALSE, FALSE, sizeof (DgPoint));
  return graph;
}

void
dg_graph_free (DgGraph *graph)
{
  g_array_unref (graph->nodes);
  g_array_unref (graph->edges);
  g_array_unref (graph->points);
  g_free (graph);
}

double
dg_graph_get_fit (const DgGraph *graph, DgSize room)
{
  return fmin (fmax (room.width, 1) / graph->size.width,
               fmax (room.height, 1) / graph->size.height);
}

static DgPoint
get_curve_point (const DgPoint *controls, double t)
{
  const double s = 1 - t;
  const double weights[] = { s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t };
  DgPoint point = { 0, 0 };
  for (gsize i = 0; i < G_N_ELEMENTS (weights); i++)
    {
      point.x += weights[i] * controls[i].x;
      point.y += weights[i] * controls[i].y;
    }
  return point;
}

static double
get_distance_to_line (DgPoint point, DgPoint start, DgPoint end)
{
  const DgPoint line = { end.x - start.x, end.y - start.y };
  const DgPoint arm = { point.x - start.x, point.y - start.y };
  const double along =
      (arm.x * line.x + arm.y * line.y) / fmax (line.x * line.x + line.y * line.y, 1e-9);
  const double t = CLAMP (along, 0, 1);
  return hypot (arm.x - t * line.x, arm.y - t * line.y);
}

DgId
dg_graph_find_edge (const DgGraph *graph, DgPoint point, double reach)
{
  DgId nearest = DG_NO_ID;
  for (DgId id = 0; id < graph->edges->len; id++)
    {
      const DgGraphEdge *edge = dg_graph_get_edge (graph, id);
      const DgPoint *points = dg_graph_get_points (graph, edge);
      DgPoint start = points[0];
      for (guint32 first = 0; first + 3 < edge->n_points; first += 3)
        for (int step = 1; step <= STEPS_PER_CURVE; step++)
          {
            const DgPoint end = get_curve_point (points + first, (double) step / STEPS_PER_CURVE);
            const double distance = get_distance_to_line (point, start, end);
            if (distance < reach)
              {
                reach = distance;
                nearest = id;
              }
            start = end;
          }
    }
  return nearest;
}
