/* The text in the nodes and on the edges of a call graph, and the room that it needs. */
#pragma once

#include "layout/views/graph.h"
#include "render/style/typesetter.h"
#include "report/number-text.h"

#define DG_NODE_NAME_FONT ((DgFont){ 13, TRUE })
#define DG_NODE_FIGURES_FONT ((DgFont){ 11.5, FALSE })
#define DG_EDGE_COST_FONT ((DgFont){ 11.5, TRUE })
#define DG_EDGE_COUNT_FONT ((DgFont){ 11, FALSE })
#define DG_NODE_PADDING 8.0
#define DG_EDGE_LINE_HEIGHT 13.0

typedef struct
{
  /* Either may be "". */
  DgText cost;
  char count[160];
} DgEdgeLabel;

/* "incl. +4.5 M  self +120 k" */
char *dg_node_dup_figures (const DgDeltas *deltas, DgId row, DgTextStyle style);
DgEdgeLabel dg_edge_get_label (const DgDeltas *deltas, const DgGraphEdge *edge, DgTextStyle style);
/* The width of the column in which a node counts its hidden neighbours. */
double dg_node_get_hidden_width (const DgGraphNode *node);

/* Gives the nodes and labels of each DgGraph of @graphs their sizes. */
void dg_graphs_measure (GPtrArray *graphs, const DgDeltas *deltas, DgTextStyle style,
                        const char *font_family);
