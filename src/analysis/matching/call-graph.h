/* The calls between one side's functions, as far as they touch the functions of interest. */
#pragma once

#include "analysis/matching/matcher.h"
#include "model/id-map.h"

typedef enum
{
  DG_TO_CALLERS,
  DG_TO_CALLEES,
} DgDirection;

#define DG_N_DIRECTIONS 2

/* All calls from one function to another. */
typedef struct
{
  /* The function that each direction leads to: the caller, then the callee. */
  DgId ends[DG_N_DIRECTIONS];
  /* 0 where counts are unknown. */
  gint64 count;
  DgCost cost;
} DgEdge;

typedef struct
{
  GArray *edges;
  DgIdMap edge_of_ends;
  DgIdGroups edges_to[DG_N_DIRECTIONS];
} DgCallGraph;

/* @wanted has a flag per function. */
void dg_call_graph_init (DgCallGraph *graph, const DgMatcher *matcher, DgSide side,
                         const guint8 *wanted);
void dg_call_graph_clear (DgCallGraph *graph);

static inline DgDirection
dg_direction_reverse (DgDirection direction)
{
  return direction == DG_TO_CALLERS ? DG_TO_CALLEES : DG_TO_CALLERS;
}

static inline DgIdList
dg_call_graph_get_edges (const DgCallGraph *graph, DgId function, DgDirection direction)
{
  return dg_id_groups_get (&graph->edges_to[direction], function);
}

static inline const DgEdge *
dg_call_graph_get_edge (const DgCallGraph *graph, DgId edge)
{
  return &g_array_index (graph->edges, DgEdge, edge);
}

/* The edge that leads from @function to @neighbour, or NULL. */
const DgEdge *dg_call_graph_find (const DgCallGraph *graph, DgId function, DgDirection direction,
                                  DgId neighbour);
