/* What a picture shows, whatever its size and zoom: a tree, a graph, or a reason for neither.
 * Immutable and reference-counted. */
#pragma once

#include "layout/views/change-tree.h"
#include "layout/views/graph.h"

typedef enum
{
  DG_BLANK_NOT,
  DG_BLANK_NO_COST,
  DG_BLANK_NO_CHANGE,
  DG_BLANK_NO_CALLS,
  DG_BLANK_CALLS_ON_ONE_SIDE,
} DgBlank;

typedef struct
{
  DgDiff *diff;
  DgViewOptions options;
  DgBlank blank;
  /* Unless it is blank, it has one of these. */
  DgChangeTree *tree;
  DgGraph *graph;
} DgView;

/* Which part of a view shows, and how large. */
typedef struct
{
  DgSize size;
  DgCamera camera;
  /* The node of a tree that was zoomed into. */
  DgId root;
} DgViewport;

/* Why @diff has no call graph or flame graph, if it has none. */
DgBlank dg_view_check_calls (const DgDiff *diff);
/* Takes @graph, which a call graph needs unless dg_view_check_calls() objects. Else it is NULL. */
DgView *dg_view_new (const DgDiff *diff, const DgViewOptions *options, DgGraph *graph);
DgView *dg_view_ref (const DgView *view);
void dg_view_unref (DgView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgView, dg_view_unref)
