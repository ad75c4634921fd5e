/* The way down the call graph: which part of each call's change its caller answers for, and which
 * part is left for the callee to explain. docs/numbers.md has the rule. */
#pragma once

#include "analysis/findings/flow-graph.h"

typedef struct
{
  /* The part of the edge's change that its caller, or a function above that, answers for. */
  double claimed;
  /* The part that is left to the callee. */
  double passed;
  /* The share of @claimed that is for the functions above the caller. */
  double inherited_share;
} DgEdgeClaim;

/* The change in a node's own code. */
typedef struct
{
  double inherited;
  double own;
} DgSelfClaim;

typedef struct
{
  DgEdgeClaim *edges;
  DgSelfClaim *nodes;
} DgClaims;

/* Growth by up to the factor @workload is left out; 1 leaves none out. */
void dg_claims_init (DgClaims *claims, const DgFlowGraph *graph, double workload);
void dg_claims_clear (DgClaims *claims);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgClaims, dg_claims_clear)
