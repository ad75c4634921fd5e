/* The strongly connected components of a graph, such as one of calls or of jumps. */
#pragma once

#include "model/id-groups.h"

/* The node that @edge leads to, or DG_NO_ID to leave the edge out. */
typedef DgId (*DgFollowFunc) (DgId edge, gconstpointer data);

/* Per node: its component, counted from 0, or DG_NO_ID when no other node is on a cycle with it. */
DgId *dg_find_cycles (guint32 n_nodes, const DgIdGroups *edges_from, DgFollowFunc follow,
                      gconstpointer data, guint32 *n_cycles);
