/* A small part of the call graph, with the places of its nodes and edges once dot has run. */
#pragma once

#include "analysis/diff.h"
#include "layout/views/geometry.h"
#include "layout/views/view-options.h"

/* Free room around the nodes, inside the graph's size. */
#define DG_GRAPH_MARGIN 12.0
/* Edges stop this far from their callee. */
#define DG_ARROW_LENGTH 10.0

typedef struct
{
  DgId row;
  DgRect rect;
  /* Neighbours that it has no edge to. */
  guint32 hidden_callers;
  guint32 hidden_callees;
  /* Its index among the findings, or DG_NO_ID. */
  guint32 finding;
} DgGraphNode;

typedef struct
{
  /* Nodes. */
  DgId from;
  DgId to;
  /* The call into @to. Its caller is @from's row, unless the edge skips functions. */
  DgId call;
  /* Functions in between that only pass the change on. */
  guint32 n_skipped;
  DgRect label;
  /* In the graph's points: a start, then three for each Bézier curve. */
  guint32 first_point;
  guint32 n_points;
} DgGraphEdge;

typedef struct
{
  GArray *nodes;
  GArray *edges;
  GArray *points;
  /* The node of the focus, or of the largest finding. */
  DgId centre;
  gboolean flows_down;
  DgSize size;
} DgGraph;

DgGraph *dg_graph_new (void);
void dg_graph_free (DgGraph *graph);

/* The zoom at which all of it just fits @room. */
double dg_graph_get_fit (const DgGraph *graph, DgSize room);
/* The nearest edge whose curve is within @reach of @point, or DG_NO_ID. */
DgId dg_graph_find_edge (const DgGraph *graph, DgPoint point, double reach);

static inline DgGraphNode *
dg_graph_get_node (const DgGraph *graph, DgId node)
{
  return &g_array_index (graph->nodes, DgGraphNode, node);
}

static inline DgGraphEdge *
dg_graph_get_edge (const DgGraph *graph, DgId edge)
{
  return &g_array_index (graph->edges, DgGraphEdge, edge);
}

static inline const DgPoint *
dg_graph_get_points (const DgGraph *graph, const DgGraphEdge *edge)
{
  return &g_array_index (graph->points, DgPoint, edge->first_point);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgGraph, dg_graph_free)
