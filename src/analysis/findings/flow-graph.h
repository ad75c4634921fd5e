/* The call graph that a change is followed through.
 *
 * A row is one node, or two where the profile tells its outer activations from those inside them.
 * That opens most cycles, and keeps a cost from being counted once for each level of a recursion.
 *
 * All amounts are measured from the cheaper run to the dearer one, whichever of them is Before.
 * That is why swapping the sides only changes the signs of the findings. */
#pragma once

#include "analysis/deltas.h"
#include "analysis/matching/code-role.h"

/* A quantity in the cheaper run and in the dearer one. */
typedef struct
{
  double base;
  double grown;
} DgFlowValue;

typedef struct
{
  DgId row;
  /* The costs of the calls to it can lie inside each other. */
  gboolean nests;
  DgFlowValue self;
} DgFlowNode;

typedef struct
{
  DgId caller;
  DgId callee;
  /* Of the comparison. */
  DgId call;
  DgFlowValue cost;
  /* Without call counts, 1 on a side that has the call. */
  DgFlowValue count;
} DgFlowEdge;

typedef struct
{
  const DgDeltas *deltas;
  const DgComparison *comparison;
  DgSide base;
  DgSide grown;
  gboolean has_calls;
  gboolean has_counts;

  /* The first ones are the rows' outer activations, and have the rows' ids. */
  DgFlowNode *nodes;
  guint32 n_nodes;
  DgFlowEdge *edges;
  guint32 n_edges;
  DgIdGroups edges_from;
  DgIdGroups edges_to;
  /* Nodes, with callers before their callees except around a cycle. */
  DgId *order;
  /* Per row: a DgRole. What only the allocator or only the collector calls is part of it. */
  guint8 *roles;
} DgFlowGraph;

void dg_flow_graph_init (DgFlowGraph *graph, const DgDeltas *deltas);
void dg_flow_graph_clear (DgFlowGraph *graph);

static inline double
dg_flow_value_get_delta (DgFlowValue change)
{
  return change.grown - change.base;
}

static inline DgFlowValue
dg_flow_graph_get_cost (const DgFlowGraph *graph, DgId row, DgMetric metric)
{
  return (DgFlowValue){ (double) dg_deltas_get_cost (graph->deltas, row, metric, graph->base),
                        (double) dg_deltas_get_cost (graph->deltas, row, metric, graph->grown) };
}

/* The size of the net change. */
static inline double
dg_flow_graph_get_net (const DgFlowGraph *graph)
{
  return ABS ((double) dg_deltas_get_total_delta (graph->deltas));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgFlowGraph, dg_flow_graph_clear)
