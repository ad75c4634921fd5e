/* Which functions deserve a place in the call graph, the most telling first. */
#pragma once

#include "analysis/diff.h"
#include "layout/views/view-options.h"
#include "model/id-map.h"

typedef struct
{
  DgId row;
  /* The call that brought it in, from or to an earlier row. DG_NO_ID at the start of a path. */
  DgId call;
  /* It only lies on the way to something, and may be skipped. */
  gboolean is_passage;
  /* A graph may end with it. That is not so in the middle of a path. */
  gboolean completes;
} DgRankedRow;

typedef struct
{
  const DgDiff *diff;
  GArray *rows;
  DgIdMap rank_of_row;
  /* Calls between ranked rows that pass the cut-off, heaviest first. */
  GArray *calls;
  /* The rank of the focus, or of the largest finding. */
  guint32 centre;
} DgGraphRanking;

/* @diff must have calls, and outlive the ranking. It has at least one row. */
DgGraphRanking *dg_graph_ranking_new (const DgDiff *diff, const DgViewOptions *options);
void dg_graph_ranking_free (DgGraphRanking *ranking);

static inline DgRankedRow *
dg_graph_ranking_get (const DgGraphRanking *ranking, guint32 rank)
{
  return &g_array_index (ranking->rows, DgRankedRow, rank);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgGraphRanking, dg_graph_ranking_free)
