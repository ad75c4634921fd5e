/* The three pictures of a comparison. */
#pragma once

typedef enum
{
  DG_VIEW_TREEMAP,
  DG_VIEW_GRAPH,
  DG_VIEW_FLAME,
} DgViewKind;

#define DG_N_VIEWS 3
