/* Chooses the nodes of a call tree that a table shows. */
#pragma once

#include "report/table/table-query.h"

typedef struct
{
  /* Of DgId, from the top. */
  GArray *nodes;
  guint32 n_omitted;
  /* The position where the largest change led, or DG_NO_ID. */
  guint32 followed;
} DgTreeLines;

/* Sorts siblings. */
typedef void (*DgSortNodesFunc) (gconstpointer data, DgId *nodes, guint32 n_nodes);

/* What it opens along the largest change is added to @query. */
DgTreeLines dg_tree_list_lines (DgCallTree *tree, DgTableQuery *query, DgSortNodesFunc sort,
                                gconstpointer data);
/* What names @node in the tables of other events and orders too. */
DgText dg_tree_get_key (const DgCallTree *tree, DgId node);
